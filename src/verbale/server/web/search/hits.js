// A page of hits, under the histogram of them all.

import { date } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { documentHref, href, setParams } from "../core/router.js";
import { Badge, Button, Empty, Histogram, Icon, Paging, Quote } from "../ui/index.js";

export const LIMIT = 20;

export function Hits({ hits, total, facets, unembedded, params }) {
  if (!total && Object.keys(params).length) {
    return html`<${Empty} icon="search" title=${t("Nothing found")}>${t("Try fewer words, or remove a filter.")}<//>`;
  }
  if (!total) {
    const action = html`<${Button} kind="primary" href=${href("start")}>${t("Add files")}<//>`;
    return html`<${Empty} icon="document" title=${t("No documents yet")} action=${action} />`;
  }
  const narrowed = (bar) => href("search", { ...params, "f.date": bar.value, offset: null });
  const waiting = t("Until the next run, {count} can be found by words only.", { count: unembedded });
  return html`
    <div class="stack">
      ${
        facets.date?.length > 1 &&
        html`<${Histogram} label=${t("Results by date")} bars=${facets.date} href=${narrowed} />`
      }
      <p role="status">
        <strong>${t("{count} result|{count} results", { count: total })}</strong>
        ${unembedded > 0 && html`<span class="muted small"> · ${waiting}</span>`}
      </p>
      <ol class="plain hits">
        ${hits.map((hit) => html`<${Hit} key=${hit.uri} ...${hit} isQuery=${Boolean(params.q)} />`)}
      </ol>
      <${Paging} offset=${params.offset} limit=${LIMIT} total=${total} onChange=${(offset) => setParams({ offset })} />
    </div>
  `;
}

function Hit({ collection, id, title, date: day, snippet, highlights, keywords, chat, sender, time, isQuery }) {
  const { start, end } = highlights[0] ?? (isQuery ? snippet : {});
  const isCut = !chat && /[^.!?…»”\s]$/.test(snippet.text);
  const notes = [date(day), time?.slice(11, 16), collection !== "main" && collection];
  return html`
    <li class="hit">
      <div class="row">
        <h2>
          <a href=${documentHref({ collection, id, start, end })}>
            ${chat && html`<${Icon} name="chat" /> `}${title ?? sender ?? id}
          </a>
        </h2>
        <span class="muted small">${notes.filter(Boolean).join(" · ")}</span>
        ${isQuery && !keywords && html`<${Badge} tone="accent">${t("Similar in meaning")}<//>`}
      </div>
      <p dir="auto">${snippet.start > 0 && "… "}<${Quote} ...${snippet} marks=${highlights} />${isCut && " …"}</p>
    </li>
  `;
}
