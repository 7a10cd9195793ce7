// Incidents in a table, and in a box that finds one.

import { api } from "../../core/api.js";
import { date, number } from "../../core/format.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useDebounced, useLoad } from "../../core/loading.js";
import { href } from "../../core/router.js";
import { Choices } from "../../ui/choices.js";
import { Badge, Dialog, Label, Table } from "../../ui/index.js";
import { Unknown } from "../shared/rows.js";
import { MODALITIES } from "../statistics/fields.js";
import { aboutOf } from "./wording.js";

export const incidentHref = ({ id }) => href("incident", { id });

export const Marks = ({ incident: { modality, conflicts } }) => html`
  ${modality && html`<${Badge}>${MODALITIES[modality]}<//>`}
  ${conflicts > 0 && html`<${Badge} tone="warn">${t("{count} conflict|{count} conflicts", { count: conflicts })}<//>`}
`;

const title = (incident) => html`
  <div class="named">
    <a href=${incidentHref(incident)} data-row>${incident.title || incident.id}</a>
    <${Marks} incident=${incident} />
  </div>
`;

const COLUMNS = [
  { title: t("Incident"), cell: title },
  { title: t("Type"), cell: ({ type }) => type && html`<${Label} name=${type} />` },
  { title: t("Place"), cell: ({ place }) => place ?? html`<${Unknown} />` },
  { title: t("Date"), cell: (each) => (each.date ? date(each.date) : html`<${Unknown} />`), numeric: true },
  { title: t("Documents"), cell: ({ documents }) => number(documents), numeric: true },
];

export const IncidentTable = ({ incidents }) =>
  html`<${Table} label=${t("Incidents")} columns=${COLUMNS} rows=${incidents} rowKey=${({ id }) => id} />`;

/** Finds an incident other than the one that is shown. */
export function IncidentPicker({ title, incident, onPick, onClose }) {
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed, 120);
  const found = useLoad(() => api.get("/incidents", { query, limit: 9 }), [query]);
  const choice = (other) => ({
    content: html`
      <span class="grow">${other.title || other.id}</span>
      <span class="muted small">${aboutOf(other)}</span>
    `,
    pick: () => onPick(other),
  });
  const choices = (found.data?.items ?? []).filter((other) => other.id !== incident.id).map(choice);
  return html`
    <${Dialog} wide title=${title} onClose=${onClose}>
      <${Choices} label=${t("Find an incident")} query=${typed} onQuery=${setTyped} choices=${choices}
        stale=${found.loading || query !== typed} empty=${found.error?.message ?? t("No incident matches")} />
    <//>
  `;
}
