// One entity: its mentions in context, when they fall and what is related to it.

import { api, paths } from "../core/api.js";
import { date } from "../core/format.js";
import { classes, html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { entityHref, go, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Card, confirm, Icon, Label, Loaded, Notice, Page, Paging, toastChange } from "../ui/index.js";
import { EditDialog } from "./entity/editing.js";
import { Mentions, SETS } from "./entity/mentions.js";
import { MergeDialog } from "./entity/merging.js";
import { Related } from "./entity/related.js";
import { SplitDialog } from "./entity/splitting.js";
import { Timeline } from "./entity/timeline.js";
import { dotted } from "./shared/excerpts.js";
import { narrow } from "./shared/filters.js";
import { SelectionBar, useSelection } from "./shared/selection.js";
import { WALKING } from "./shared/walking.js";

const LIMIT = 30;

export default function EntityPage({ params: { base = "main", id, ...rest } }) {
  const state = useLoad(() => api.get(paths.entity(base, id)), [base, id]);
  const shown = (entity) => html`<${Entity} key=${entity.uri} entity=${entity} reload=${state.reload} ...${rest} />`;
  return html`<${Loaded} state=${state}>${shown}<//>`;
}

function Entity({ entity, reload, period, offset }) {
  const { canEdit } = useProject();
  const { knowledge_base: base, id, name } = entity;
  const path = paths.entity(base, id);
  const query = { set: SETS, since: period, until: period, offset, limit: LIMIT };
  const mentions = useLoad(() => api.get(`${path}/mentions`, query), [entity, period, offset]);
  const doubts = useLoad(() => api.get(`${paths.base(base)}/doubts`, { entity: id, limit: 1 }), [entity]);
  const selection = useSelection(entity);
  const [dialog, setDialog] = useState(null);
  const [dragged, setDragged] = useState(null);
  const [offshoot, setOffshoot] = useState(null);

  const open = (View, props) => setDialog({ View, props });
  const returnHere = () => (go("entity", { base, id }), reload());
  const onMerged = (kept) => (kept.id === id ? reload() : go("entity", { base, id: kept.id }, { replace: true }));
  const onChanged = () => (setOffshoot(null), reload());
  const edit = () => open(EditDialog);
  const merge = () => open(MergeDialog, { entities: [entity], onMerged, onUndone: returnHere });
  const split = (moved) => open(SplitDialog, { mentions: moved, onSplit: setOffshoot });
  const [remove] = useAction(
    async () => {
      const text = t("Its mentions stay in their documents, linked to nothing.");
      if (!(await confirm({ title: t("Delete {name}?", { name }), text, action: t("Delete"), danger: true }))) return;
      const { change } = await api.delete(path, { version: entity.version });
      toastChange(t("Deleted {name}", { name }), change, returnHere);
      go("entities", { base }, { replace: true });
    },
    { onConflict: reload },
  );
  useShortcuts(t("Entity"), {
    ...WALKING,
    e: canEdit && [t("Edit"), edit],
    m: canEdit && [t("Merge"), merge],
    s: selection.items.length && [t("Split off"), () => split(selection.items)],
  });

  const actions = html`
    <${Button} icon="search" href=${href("search", { "f.entity": id })}>${t("Documents")}<//>
    ${canEdit &&
    html`
      <${Button} icon="edit" keys="e" onClick=${edit}>${t("Edit")}<//>
      <${Button} icon="merge" keys="m" onClick=${merge}>${t("Merge")}<//>
      <${Button} icon="trash" onClick=${remove}>${t("Delete")}<//>
    `}
  `;
  const wholeTime = html`<${Button} small icon="close" onClick=${() => narrow({ period: null })}>${date(period)}<//>`;
  const list = ({ items, total }) => html`
    <${Card} flush title=${t("{count} mention|{count} mentions", { count: total })} actions=${period && wholeTime}>
      <${Mentions} mentions=${items} type=${entity.type} selection=${canEdit && selection} onDrag=${setDragged} />
      <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${(to) => setParams({ offset: to })} />
    <//>
  `;
  const back = { href: href("entities", { base }), text: t("Entities") };
  return html`
    <${Page} title=${name} subtitle=${html`<${About} entity=${entity} />`} actions=${actions} back=${back}>
      ${doubts.data?.total > 0 &&
      html`<${Notice} tone="warn">
        <a href=${href("duplicates", { base, entity: id })}>
          ${t("{count} doubt about it is open|{count} doubts about it are open", { count: doubts.data.total })}
        </a>
      <//>`}
      ${offshoot &&
      html`<${Notice} tone="good">
        <a href=${entityHref(base, offshoot.id)}>${t("Open {name}, which has the moved mentions", offshoot)}</a>
      <//>`}
      <div class="beside">
        <div class="stack">
          <${Timeline} entity=${entity} />
          <${Loaded} state=${mentions}>${list}<//>
        </div>
        <aside class="stack sticky">
          ${canEdit && html`<${DropZone} dragged=${dragged} onDrop=${split} />`}
          <${Related} entity=${entity} view="talk" title=${t("Messages")} />
          <${Related} entity=${entity} view="company" title=${t("Appears with")} />
        </aside>
      </div>
      <${SelectionBar} selection=${selection}>
        <${Button} kind="primary" icon="split" keys="s" onClick=${() => split(selection.items)}>${t("Split off")}<//>
      <//>
      ${dialog &&
      html`<${dialog.View} entity=${entity} onChanged=${onChanged} onClose=${() => setDialog(null)}
        ...${dialog.props} />`}
    <//>
  `;
}

const About = ({ entity: { type, aliases, description, id } }) => html`
  <div class="row">
    ${type && html`<${Label} name=${type} />`}
    ${dotted(description, aliases.length && t("also {names}", { names: aliases.join(", ") }), id)}
  </div>
`;

function DropZone({ dragged, onDrop }) {
  const accept = (event) => dragged && event.preventDefault();
  return html`
    <div class=${classes("drop-zone", dragged && "ready")} onDragOver=${accept}
      onDrop=${(event) => dragged && (accept(event), onDrop(dragged))}>
      <${Icon} name="split" />
      <span>${t("Not this one? Drag mentions here, or tick them, to split them off.")}</span>
    </div>
  `;
}
