// Beside the drawing: the list of edges, or the evidence for one.

import { api, paths } from "../../core/api.js";
import { date, number } from "../../core/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { entityHref } from "../../core/router.js";
import { Card, IconButton, Loaded, Paging } from "../../ui/index.js";
import { Cited, Excerpt, when } from "../shared/excerpts.js";
import { KINDS } from "./views.js";

const LIMIT = 20;

const period = ({ first, last }) => [...new Set([first, last].map(date))].filter(Boolean).join(" – ");

export function Connections({ network, hrefOf }) {
  const names = new Map(network.nodes.map((node) => [node.uri, node.name]));
  const line = (edge) => html`
    <li>
      <a class="connection" href=${hrefOf(edge)} data-row>
        <span class="grow">
          ${names.get(edge.source)} <span class="muted">${KINDS[edge.kind]}</span> ${names.get(edge.target)}
          <span class="muted small dates">${period(edge)}</span>
        </span>
        <span class="count">${number(edge.count)}</span>
      </a>
    </li>
  `;
  return html`<${Card} flush title=${t("Connections")}><ul class="plain scrolling">${network.edges.map(line)}</ul><//>`;
}

/** `scope` has the period that the graph is narrowed to. */
export function Evidence({ base, network, edge, scope, onClose }) {
  const [offset, setOffset] = useState(0);
  const query = { ...scope, ...edge, offset, limit: LIMIT };
  const state = useLoad(() => api.get(`${paths.base(base)}/graph/evidence`, query), [JSON.stringify(query)]);
  const heading = useRef();
  useLayoutEffect(() => heading.current.focus({ preventScroll: true }), []);

  function end(uri) {
    const node = network.nodes.find((each) => each.uri === uri);
    return node?.kind === "entity" ? html`<a href=${entityHref(base, node.id)}>${node.name}</a>` : (node?.name ?? "…");
  }
  const title = html`
    <span ref=${heading} tabindex="-1">${end(edge.source)} ${KINDS[edge.kind]} ${end(edge.target)}</span>
  `;
  const item = (each) => html`
    <${Cited} place=${each} title=${each.sender ?? each.title} about=${when(each.time)}>
      ${each.quotes.map((quote) => html`<${Excerpt} place=${each} quote=${quote} data-row />`)}
    <//>
  `;
  const list = ({ items, total }) => html`
    <ul class="plain scrolling" key=${offset} aria-label=${t("Evidence")}>${items.map(item)}</ul>
    ${!total && html`<p class="muted inset">${t("There is no evidence in this period.")}</p>`}
    <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${setOffset} />
  `;
  const close = html`<${IconButton} small icon="close" label=${t("Back to the connections")} onClick=${onClose} />`;
  return html`<${Card} flush title=${title} actions=${close}><${Loaded} state=${state}>${list}<//><//>`;
}
