import { api, paths } from "../../core/api.js";
import { number } from "../../core/format.js";
import { html } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { documentHref, entityHref, href } from "../../core/router.js";
import { Card, Label, Notice } from "../../ui/index.js";
import { VIEWS } from "../graph/views.js";

const SHOWN = 10;

/** An entity's heaviest edges in one view of the graph. Each count opens its evidence. */
export function Related({ entity, view, title }) {
  const base = entity.knowledge_base;
  const query = { node: entity.uri, kind: VIEWS[view].kinds, limit: SHOWN };
  const { data, error } = useLoad(() => api.get(`${paths.base(base)}/graph/neighbours`, query), [entity]);
  if (error) return html`<${Notice} tone="bad">${error.message}<//>`;
  if (!data?.edges.length) return null;

  const nodes = new Map(data.nodes.map((node) => [node.uri, node]));
  function line({ source, target, kind, count }) {
    const isOutgoing = source === entity.uri;
    const other = nodes.get(isOutgoing ? target : source);
    const evidence = href("graph", { base, view, node: entity.uri, source, target, kind });
    return html`
      <li>
        ${view === "talk" && html`<span class="muted small">${isOutgoing ? t("to") : t("from")}</span>`}
        <a class="grow" href=${other.kind === "entity" ? entityHref(base, other.id) : documentHref(other)}>
          ${other.name}
        </a>
        ${other.type && html`<${Label} name=${other.type} />`}
        <a class="count" href=${evidence} aria-label=${t("Evidence for {name}: {count}", { name: other.name, count })}>
          ${number(count)}
        </a>
      </li>
    `;
  }
  const all = html`<a class="small" href=${href("graph", { base, view, node: entity.uri })}>${t("Graph")}</a>`;
  return html`<${Card} title=${title} actions=${all}><ul class="plain related">${data.edges.map(line)}</ul><//>`;
}
