// The column of facets beside the hits.

import { number } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { setParams } from "../core/router.js";
import { Checkbox, DayInput, Some } from "../ui/index.js";
import { fieldName, toggle, valueName } from "./filters.js";

const OPEN = 4; // groups that start unfolded

/** What was found in the texts comes before their metadata. */
function rank(field) {
  const own = ["type", "entity"].indexOf(field);
  return own >= 0 ? own : field.startsWith("meta.") ? 4 : field.includes(".") ? 2 : 3;
}

/** One that all hits share, or metadata that no two share, narrows nothing. Incidents have only ids to show. */
function isUseful(field, values, total) {
  if (field === "incident" || (values.length === 1 && values[0].count === total)) return false;
  return values.length > 0 && (!field.startsWith("meta.") || values[0].count > 1);
}

export function Facets({ facets, where, total }) {
  const fields = Object.keys(facets).filter(
    (field) => field !== "date" && (field in where || isUseful(field, facets[field], total)),
  );
  function group(field, place) {
    const chosen = where[field] ?? [];
    const isChosen = ({ value }) => chosen.includes(value);
    const option = (each) => html`
      <div class="option" key=${each.value}>
        <${Checkbox}
          label=${valueName(field, each)}
          checked=${isChosen(each)}
          onChange=${() => toggle(field, each.value)}
        />
        <span class="muted small">${number(each.count)}</span>
      </div>
    `;
    return html`
      <details key=${field} open=${place < OPEN || field in where}>
        <summary>${fieldName(field)}</summary>
        <${Some} items=${facets[field]} first=${Math.max(5, facets[field].findLastIndex(isChosen) + 1)}>${option}<//>
      </details>
    `;
  }
  return html`
    <div class="facets" role="group" aria-label=${t("Filters")}>
      ${fields.sort((one, other) => rank(one) - rank(other)).map(group)}
      ${(facets.date || where.date) && html`<${Period} range=${where.date?.[0] ?? ""} />`}
    </div>
  `;
}

function Period({ range }) {
  const [first, last = first] = range.split("..");
  const set = (...ends) => setParams({ "f.date": ends.some(Boolean) ? ends.join("..") : null, offset: null });
  const end = (label, day, onChange) =>
    html`<${DayInput} value=${day.length > 7 ? day : ""} ...${{ label, onChange }} />`;
  return html`
    <details open=${range.includes("..")}>
      <summary>${t("Period")}</summary>
      <div class="stack">
        ${end(t("From the day"), first, (day) => set(day, last))}
        ${end(t("To the day"), last, (day) => set(first, day))}
      </div>
    </details>
  `;
}
