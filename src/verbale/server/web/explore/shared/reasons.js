import { number } from "../../core/format.js";
import { classes, html } from "../../core/html.js";
import { t } from "../../core/language.js";

const FULL = 6; // log-odds that fill a bar

/** What spoke for and against a match, the weightiest first. `names` has the wording of each reason. */
export function Reasons({ reasons, names }) {
  const weighed = Object.entries(reasons).filter(([, weight]) => Math.abs(weight) >= 0.05);
  const line = ([name, weight]) => html`
    <li class=${classes("reason", weight < 0 && "against")}>
      <span>${names[name] ?? name}</span>
      <span class="scale"><span style=${{ width: `${50 * Math.min(1, Math.abs(weight) / FULL)}%` }} /></span>
      <span class="weight">${weight < 0 ? "−" : "+"}${number(Math.abs(weight))}</span>
    </li>
  `;
  return html`
    <ul class="plain small" aria-label=${t("Reasons for and against")}>
      ${weighed.toSorted((one, other) => Math.abs(other[1]) - Math.abs(one[1])).map(line)}
    </ul>
  `;
}
