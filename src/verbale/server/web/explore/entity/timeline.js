import { api } from "../../core/api.js";
import { html } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { href } from "../../core/router.js";
import { Card, Notice } from "../../ui/index.js";
import { Columns } from "../charts/columns.js";
import { plotOf } from "../statistics/plot.js";

/** When an entity is mentioned. A bar narrows the mentions to its period. */
export function Timeline({ entity }) {
  const { knowledge_base: base, id } = entity;
  const body = { of: "mentions", by: "date", where: { entity: id, knowledge_base: base } };
  const { data: tally, error, loading } = useLoad(() => api.post("/statistics", body), [entity]);
  if (error) return html`<${Notice} tone="bad">${error.message}<//>`;
  if (loading && !tally) return html`<${Card} title=${t("Timeline")}><div class="columns low" /><//>`; // keeps its room
  if (!tally?.groups.some((group) => group.value)) return null;

  const hrefOf = (where) => href("entity", { base, id, period: where[tally.by] });
  const bars = plotOf(tally, { hrefOf }).bars.filter((bar) => !bar.faint);
  const undated = tally.groups.find((group) => group.value === null)?.count;
  const table = href("statistics", { of: "mentions", "f.entity": id, "f.knowledge_base": base, view: "table" });
  const actions = html`
    ${undated && html`<span class="muted small">${t("{count} with no date", { count: undated })}</span>`}
    <a class="small" href=${table}>${t("Table")}</a>
  `;
  return html`
    <${Card} title=${t("Timeline")} actions=${actions}><${Columns} low label=${t("Timeline")} bars=${bars} /><//>
  `;
}
