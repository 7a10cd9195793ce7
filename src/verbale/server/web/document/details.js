// A document's metadata, the documents that are like it, and what can be done with it as a whole.

import { api, pathOf } from "../core/api.js";
import { date, shortened } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { documentHref, go } from "../core/router.js";
import { valueText } from "../editor/marks.js";
import { Button, confirm, Dialog, Input, Loaded, toast } from "../ui/index.js";
import { DECISIONS } from "./standing.js";

const DAY = "\\d{4}(-\\d\\d){0,2}";

export function Details({ stored, standing, onStored, onClose }) {
  const { canEdit } = useProject();
  const { collection, document: record } = stored;
  const [path, meta] = [pathOf(stored.uri), record.meta ?? {}];
  const [typed, setTyped] = useState({});
  const similar = useLoad(() => api.get(`${path}/similar`, { limit: 5 }), []);

  async function describe() {
    const entries = Object.entries({ ...meta, ...typed }).filter(([name]) => typed[name] !== "");
    onStored(await api.put(`${path}/meta`, { version: stored.version, meta: Object.fromEntries(entries) }));
    onClose();
  }
  const [save, busy] = useAction(describe, { onConflict: async () => onStored(await api.get(path)) });
  const [erase] = useAction(async () => {
    const text = t(
      "Its text, its annotations and its original leave the project and the history. This cannot be undone.",
    );
    if (!(await confirm({ title: t("Erase this document for good?"), text, action: t("Erase"), danger: true }))) return;
    const { models } = await api.post("/erase", { collection, documents: [record.id] });
    toast(models.length ? t("Erased. A model has learned from it, so train again.") : t("Erased."));
    go("search", {}, { replace: true });
  });
  function setAside() {
    onClose();
    standing.decide(DECISIONS.irrelevant);
  }

  const field = (name, more) => {
    const onChange = (value) => setTyped({ ...typed, [name]: value });
    return html`<${Input} value=${typed[name] ?? meta[name]} readonly=${!canEdit} onChange=${onChange} ...${more} />`;
  };
  const { title, date: day, ...others } = meta;
  const facts = Object.entries({ id: record.id, collection, made_by: record.made_by, ...others });
  const fact = ([name, value]) => value != null && html`<dt>${name}</dt><dd>${valueText(value)}</dd>`;
  const hit = (each) => html`
    <li class="row">
      <a class="grow" href=${documentHref(each)}>${each.title ?? shortened(each.snippet.text, 45)}</a>
      <span class="muted small">${date(each.date)}</span>
    </li>
  `;
  const hits = ({ hits: all }) =>
    all.length > 0 && html`<h3>${t("Similar documents")}</h3><ul class="plain">${all.map(hit)}</ul>`;
  return html`
    <${Dialog} title=${t("Details")} onSubmit=${canEdit ? save : undefined} ...${{ onClose, busy }}>
      ${field("title", { label: t("Title") })}
      ${field("date", { label: t("Date"), placeholder: "2024-03-02", pattern: typed.date && DAY })}
      <dl class="facts">${facts.map(fact)}</dl>
      <${Loaded} state=${similar}>${hits}<//>
      <div class="row" hidden=${!canEdit}>
        ${
          !standing.set_aside &&
          !record.parent &&
          html`<${Button} small icon="filter" onClick=${setAside}>${t("Mark as irrelevant")}<//>`
        }
        <${Button} small icon="trash" onClick=${erase}>${t("Erase")}…<//>
      </div>
    <//>
  `;
}
