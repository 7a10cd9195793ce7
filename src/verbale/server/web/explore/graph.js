// The graph: all of it, what lies around one `node`, or the paths from it `to` another.

import { api, paths } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { entityHref, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Card, Dialog, Empty, EntityPicker, Loaded, Page, Select, Tabs } from "../ui/index.js";
import { Connections, Evidence } from "./graph/connections.js";
import { Drawing } from "./graph/drawing.js";
import { VIEWS } from "./graph/views.js";
import { BaseSelect, Period } from "./shared/filters.js";
import { WALKING } from "./shared/walking.js";

const LIMITS = ["25", "60", "150", "300"];
const NO_EDGE = { source: null, target: null, kind: null };

/** With no view chosen, it is that of the chats if there are any. */
async function load(base, chosen, { node, to, limit, ...scope }) {
  const view = chosen ?? ((await api.get("/chats", { limit: 1 })).total ? "talk" : "company");
  const [route, query] = to ? ["/paths", { source: node, target: to }] : [node ? "/neighbours" : "", { node, limit }];
  const network = await api.get(`${paths.base(base)}/graph${route}`, { ...query, ...scope, kind: VIEWS[view].kinds });
  return { ...network, view };
}

export default function Graph({ params }) {
  const { base = "main", node, to, type, since, until, limit = "60", source, target, kind } = params;
  const [chosen, query] = [params.view in VIEWS ? params.view : null, { node, to, type, since, until, limit }];
  const state = useLoad(() => load(base, chosen, query), [base, chosen, ...Object.values(query)]);
  const types = useLoad(() => api.get(`${paths.base(base)}/entity-types`), [base]);
  const view = chosen ?? state.data?.view;
  const edge = source && target ? { source, target, kind } : null;
  const [picking, setPicking] = useState(null); // the parameter that an entity is being picked for

  const change = (changes) => setParams({ view, ...NO_EDGE, ...changes });
  const ends = ({ source, target, kind }) => ({ source, target, kind });
  const showAll = () => change({ node: null, to: null });
  const [download, isDownloading] = useAction(() =>
    api.download(`${paths.base(base)}/graph/download`, { query: { kind: VIEWS[view].kinds, type, since, until } }),
  );
  useShortcuts(t("Graph"), {
    ...WALKING,
    f: [t("Find an entity"), () => setPicking("node")],
    p: node && [t("Path to…"), () => setPicking("to")],
    Escape: (edge && [t("Back to the connections"), () => change()]) || (node && [t("Whole graph"), showAll]),
  });

  function show(network) {
    const centre = network.nodes.find((each) => each.uri === node);
    const focus =
      centre &&
      html`
      <${Button} small keys="p" onClick=${() => setPicking("to")}>${t("Path to…")}<//>
      ${centre.kind === "entity" &&
      html`<${Button} small href=${entityHref(base, centre.id)}>${t("Open the entity")}<//>`}
      <${Button} small icon="close" onClick=${showAll}>${t("Whole graph")}<//>
    `;
    return html`
      <div class="beside graph">
        <${Card} flush title=${titleOf(network, centre, to)} actions=${focus}>
          ${network.edges.length
            ? html`<${Drawing} network=${network} marked=${[node, to]} selected=${edge}
                onNode=${({ uri }) => change({ node: uri, to: null })} onEdge=${(each) => change(ends(each))} />`
            : html`<${Empty} icon="graph" title=${t("No connections")}>${hintFor(network.view, params)}<//>`}
        <//>
        ${edge
          ? html`<${Evidence} key=${JSON.stringify(edge)} scope=${{ since, until }} onClose=${() => change()}
              ...${{ base, network, edge }} />`
          : html`<${Connections} network=${network}
              hrefOf=${(each) => href("graph", { ...params, view, ...ends(each) })} />`}
      </div>
    `;
  }
  const actions = html`
    <${BaseSelect} base=${base} />
    <${Button} icon="search" keys="f" onClick=${() => setPicking("node")}>${t("Find an entity")}<//>
    <${Button} icon="download" disabled=${!view} busy=${isDownloading} onClick=${download}>GraphML<//>
  `;
  const pick = ({ uri }) => (setPicking(null), change({ to: null, [picking]: uri }));
  return html`
    <${Page} wide title=${t("Graph")} actions=${actions}>
      <div class="row controls">
        <${Tabs} label=${t("View")} value=${view} onChange=${(name) => change({ view: name })}
          options=${Object.entries(VIEWS).map(([name, { title }]) => [name, title])} />
        <span class="grow" />
        <${Select} label=${t("Type")} value=${type} options=${[["", t("All types")], ...Object.keys(types.data ?? {})]}
          onChange=${(name) => change({ type: name })} />
        <${Period} />
        <${Select} label=${t("Connections")} value=${limit} options=${LIMITS}
          onChange=${(most) => change({ limit: most })} />
      </div>
      <${Loaded} state=${state}>${show}<//>
      ${picking &&
      html`<${Dialog} title=${picking === "to" ? t("Path to…") : t("Find an entity")}
        onClose=${() => setPicking(null)}>
        <${EntityPicker} base=${base} type=${type} onPick=${pick} />
      <//>`}
    <//>
  `;
}

function titleOf({ nodes, edges, truncated }, centre, to) {
  const [count, other] = [edges.length, nodes.find((each) => each.uri === to)];
  if (centre && other) return t("The shortest paths from {one} to {other}", { one: centre.name, other: other.name });
  const size = truncated
    ? t("The {count} strongest connections", { count })
    : t("{count} connection|{count} connections", { count });
  return centre ? `${centre.name} · ${size}` : size;
}

function hintFor(view, { node, to, type, since, until }) {
  if (to) return t("No path of up to four steps joins them in this view.");
  if (node || type || since || until) return t("Try another view, a longer period or all types.");
  return view === "company"
    ? t("Entities appear here once a run has found them in your documents.")
    : t("This view is drawn from chats. Add an export of one on the Start page.");
}
