// The entities of a knowledge base.

import { api, paths } from "../core/api.js";
import { number } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { entityHref, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Badge, Button, Card, Checkbox, Empty, Label, Loaded, Page, Paging, Select, Table } from "../ui/index.js";
import { MergeDialog } from "./entity/merging.js";
import { dotted } from "./shared/excerpts.js";
import { BaseSelect, narrow, QueryBox } from "./shared/filters.js";
import { SelectionBar, useSelection } from "./shared/selection.js";
import { WALKING } from "./shared/walking.js";

const LIMIT = 50;
const ORDERS = { mentions: t("Most mentioned"), name: t("By name"), added: t("First added") };

export default function Entities({ params: { base = "main", q, type, order = "mentions", offset } }) {
  const { canEdit } = useProject();
  const root = paths.base(base);
  const query = { query: q, type, order, offset, limit: LIMIT };
  const found = useLoad(() => api.get(`${root}/entities`, query), [base, q, type, order, offset]);
  const types = useLoad(() => api.get(`${root}/entity-types`), [base]);
  const doubts = useLoad(() => api.get(`${root}/doubts`, { limit: 1 }), [base]);
  const selection = useSelection(base);
  const [isMerging, setMerging] = useState(false);
  const canMerge = selection.items.length > 1;
  useShortcuts(t("Entities"), { ...WALKING, m: canMerge && [t("Merge"), () => setMerging(true)] });

  function refresh() {
    selection.clear();
    for (const state of [found, types, doubts]) state.reload();
  }
  const actions = html`
    <${BaseSelect} base=${base} />
    <${Button} icon="merge" href=${href("duplicates", { base })}>
      ${t("Likely duplicates")}
      ${doubts.data?.total > 0 && html`<${Badge} tone="warn">${number(doubts.data.total)}<//>`}
    <//>
  `;
  const typeOptions = Object.entries(types.data ?? {}).map(([name, count]) => [name, `${name} (${number(count)})`]);
  const list = ({ items, total }) => html`
    <${Card} flush>
      <${Table} label=${t("Entities")} columns=${columnsFor(canEdit && selection)} rows=${items}
        rowKey=${(entity) => entity.id} />
      <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${(to) => setParams({ offset: to })} />
    <//>
  `;
  const subtitle = found.data && t("{count} entity|{count} entities", { count: found.data.total });
  return html`
    <${Page} title=${t("Entities")} subtitle=${subtitle || "\u00a0"} actions=${actions}>
      <div class="row">
        <${QueryBox} label=${t("Find by name or alias")} />
        <${Select} bare label=${t("Type")} value=${type} options=${[["", t("All types")], ...typeOptions]}
          onChange=${(to) => narrow({ type: to })} />
        <${Select} bare label=${t("Order")} value=${order} options=${Object.entries(ORDERS)}
          onChange=${(to) => narrow({ order: to })} />
      </div>
      <${Loaded} state=${found}>${(page) => (page.total ? list(page) : nothing(q || type))}<//>
      <${SelectionBar} selection=${selection}>
        <${Button} kind="primary" icon="merge" keys="m" disabled=${!canMerge} onClick=${() => setMerging(true)}>
          ${t("Merge")}
        <//>
      <//>
      ${isMerging &&
      html`<${MergeDialog} entities=${selection.items} onMerged=${refresh} onUndone=${refresh}
        onClose=${() => setMerging(false)} />`}
    <//>
  `;
}

function columnsFor(selection) {
  const tick = (entity) => html`
    <${Checkbox} bare label=${t("Select {name}", { name: entity.name })} checked=${selection.has(entity)}
      onChange=${(isChosen) => selection.set([entity], isChosen)} />
  `;
  const name = (entity) => html`
    <div class="named">
      ${selection && tick(entity)}
      <a href=${entityHref(entity.knowledge_base, entity.id)} data-row>${entity.name}</a>
      <span class="muted small">${dotted(entity.description, entity.aliases.slice(0, 5).join(", "))}</span>
    </div>
  `;
  return [
    { title: t("Name"), cell: name },
    { title: t("Type"), cell: (entity) => entity.type && html`<${Label} name=${entity.type} />` },
    { title: t("Mentions"), cell: (entity) => number(entity.mentions), numeric: true },
  ];
}

function nothing(isNarrowed) {
  if (isNarrowed) return html`<${Empty} icon="search" title=${t("No entity matches")}>${t("Try fewer letters.")}<//>`;
  const start = html`<${Button} kind="primary" href=${href("start")}>${t("Go to Start")}<//>`;
  return html`
    <${Empty} icon="person" title=${t("No entities yet")} action=${start}>
      ${t("A run finds the people, places and organisations in your documents, and gathers the mentions of each.")}
    <//>
  `;
}
