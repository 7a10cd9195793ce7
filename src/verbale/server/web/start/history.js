// Every change to the project, with a way to take it back.

import { api, namesIn } from "../core/api.js";
import { ago, time } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { documentHref, entityHref, href, setParams } from "../core/router.js";
import { Button, Checkbox, Dialog, Empty, Loaded, Page, PagedTable, Paging, toastChange } from "../ui/index.js";
import { actionName, remarkOn } from "./actions.js";

const LIMIT = 25;
const TOUCHED = 12;

export default function History({ params: { offset, author } }) {
  const { me } = useProject();
  const state = useLoad(() => api.get("/history", { offset, author, limit: LIMIT }), [offset, author]);
  const [opened, open] = useState(null);
  const refresh = () => (state.reload(), reloadProject());
  const columns = [
    { title: t("No."), cell: (change) => html`<span class="muted">${change.id}</span>` },
    {
      title: t("What"),
      cell: (change) =>
        html`<button type="button" class="opener" onClick=${() => open(change)}>${actionName(change)}</button>`,
    },
    { title: t("Why"), cell: (change) => html`<span class="muted">${remarkOn(change)}</span>` },
    { title: t("Who"), cell: (change) => change.author },
    {
      title: t("When"),
      cell: (change) => html`<span title=${time(change.time)}>${ago(change.time)}</span>`,
      numeric: true,
    },
  ];
  const list = (listing) =>
    html`<${PagedTable} label=${t("History")} columns=${columns} listing=${listing} limit=${LIMIT} />`;
  const none = html`<${Empty} icon="history" title=${t("Nothing has been changed yet")} />`;
  const narrow = (isOn) => setParams({ author: isOn ? me.name : null, offset: null });
  return html`
    <${Page}
      title=${t("History")}
      subtitle=${t("Open a change to see what it touched, or to undo it.")}
      actions=${html`<${Checkbox} label=${t("Only mine")} checked=${author === me.name} onChange=${narrow} />`}
    >
      <${Loaded} state=${state}>${(page) => (page.total ? list(page) : none)}<//>
      ${opened && html`<${Change} change=${opened} onChanged=${refresh} onClose=${() => open(null)} />`}
    <//>
  `;
}

function linkTo(uri) {
  const {
    collections: collection,
    documents: id,
    sets: set,
    "knowledge-bases": base,
    entities,
    incidents,
  } = namesIn(uri);
  if (id) return html`<a href=${documentHref({ collection, id, set })}>${t("Document")} ${id}</a>`;
  if (entities) return html`<a href=${entityHref(base, entities)}>${t("Entity")} ${entities}</a>`;
  if (incidents) return html`<a href=${href("incident", { id: incidents })}>${t("Incident")} ${incidents}</a>`;
  return collection ?? base ?? t("The project's settings");
}

function Change({ change, onChanged, onClose }) {
  const { canEdit } = useProject();
  const [offset, setOffset] = useState(0);
  const touched = useLoad(() => api.get(`/history/${change.id}/touched`, { offset, limit: TOUCHED }), [offset]);
  const [undo, busy] = useAction(async () => {
    const undoing = await api.post(`/history/${change.id}/undo`).finally(onClose);
    toastChange(t("Change {id} was undone.", { id: String(change.id) }), undoing.change, onChanged);
    onChanged();
  });
  const list = ({ items, total }) => html`
    <ul class="plain">${items.map((uri) => html`<li>${linkTo(uri)}</li>`)}</ul>
    <${Paging} offset=${offset} limit=${TOUCHED} total=${total} onChange=${setOffset} />
  `;
  const isUndoable = canEdit && !change.action.startsWith("erase") && touched.data?.total > 0;
  return html`
    <${Dialog} title=${actionName(change)} onClose=${onClose}>
      <p class="muted">${[change.author, time(change.time), remarkOn(change)].filter(Boolean).join(" · ")}</p>
      <${Loaded} state=${touched}>${list}<//>
      ${isUndoable && html`<div><${Button} icon="undo" busy=${busy} onClick=${undo}>${t("Undo this change")}<//></div>`}
    <//>
  `;
}
