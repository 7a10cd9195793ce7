import { api } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { href } from "../../core/router.js";
import { Badge, Dialog, Loaded, Paging } from "../../ui/index.js";
import { Cited, dotted, Excerpt, when } from "../shared/excerpts.js";

const LIMIT = 20;

/** The records behind a number, which `selection` finds. */
export function Records({ title, selection, onClose }) {
  const [offset, setOffset] = useState(0);
  const body = { ...selection, offset, limit: LIMIT };
  const state = useLoad(() => api.post("/statistics/records", body), [JSON.stringify(body)]);
  const list = ({ items, total }) => html`
    <p class="muted">${t("{count} record|{count} records", { count: total })}</p>
    <ul class="plain records" key=${offset}>${items.map(record)}</ul>
    <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${setOffset} />
  `;
  return html`<${Dialog} wide title=${title} onClose=${onClose}><${Loaded} state=${state}>${list}<//><//>`;
}

function record(each) {
  const values = Object.entries(each.values).map(([name, value]) => html`<${Badge}>${name}: ${value}<//>`);
  return html`
    <${Cited} place=${each} href=${each.document === null ? href("incident", { id: each.id }) : undefined}
      title=${each.title} about=${dotted(each.type, when(each.date))}>
      ${each.quotes.map((quote) => html`<${Excerpt} place=${each} quote=${quote} />`)}
      ${values.length > 0 && html`<div class="row values">${values}</div>`}
    <//>
  `;
}
