// The incidents: each is one happening, however many documents report it.

import { api } from "../core/api.js";
import { number } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Badge, Button, Card, Checkbox, Empty, Loaded, Page, Paging, Select } from "../ui/index.js";
import { IncidentTable } from "./incident/list.js";
import { Download } from "./shared/download.js";
import { narrow, QueryBox } from "./shared/filters.js";
import { WALKING } from "./shared/walking.js";

const LIMIT = 50;
const ORDERS = { date: t("By date"), documents: t("Most reported"), added: t("First added") };

export default function Incidents({ params: { q, type, conflicts, order = "date", offset } }) {
  const types = Object.keys(useProject().schema?.events ?? {});
  const query = { query: q, type, conflicts, order, offset, limit: LIMIT };
  const found = useLoad(() => api.get("/incidents", query), Object.values(query));
  const doubts = useLoad(() => api.get("/incident-doubts", { limit: 1 }), []);
  useShortcuts(t("Incidents"), WALKING);

  const actions = html`
    <${Button} icon="merge" href=${href("pairs")}>
      ${t("Doubtful pairs")} ${doubts.data?.total > 0 && html`<${Badge} tone="warn">${number(doubts.data.total)}<//>`}
    <//>
    <${Download} formats=${["xlsx", "csv", "jsonl"]}
      save=${(file) => api.download("/incident-table", { query: { ...file, type } })} />
  `;
  const list = ({ items, total }) => html`
    <${Card} flush>
      <${IncidentTable} incidents=${items} />
      <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${(to) => setParams({ offset: to })} />
    <//>
  `;
  const subtitle = found.data && t("{count} incident|{count} incidents", { count: found.data.total });
  return html`
    <${Page} title=${t("Incidents")} subtitle=${subtitle || "\u00a0"} actions=${actions}>
      <div class="row">
        <${QueryBox} label=${t("Find an incident")} />
        ${types.length > 1 &&
        html`<${Select} bare label=${t("Type")} value=${type} options=${[["", t("All types")], ...types]}
          onChange=${(to) => narrow({ type: to })} />`}
        <${Select} bare label=${t("Order")} value=${order} options=${Object.entries(ORDERS)}
          onChange=${(to) => narrow({ order: to })} />
        <${Checkbox} label=${t("Only with conflicts")} checked=${Boolean(conflicts)}
          onChange=${(isOn) => narrow({ conflicts: isOn || null })} />
      </div>
      <${Loaded} state=${found}>${(page) => (page.total ? list(page) : nothing(q || type || conflicts))}<//>
    <//>
  `;
}

function nothing(isNarrowed) {
  if (isNarrowed) return html`<${Empty} icon="search" title=${t("No incident matches")} />`;
  const start = html`<${Button} kind="primary" href=${href("start")}>${t("Go to Start")}<//>`;
  return html`
    <${Empty} icon="flag" title=${t("No incidents yet")} action=${start}>
      ${t("With a schema that has events, a run gathers the documents that report the same happening.")}
    <//>
  `;
}
