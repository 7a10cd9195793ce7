import { classes, html } from "../../core/html.js";
import { locale, t } from "../../core/language.js";

const LEAST_FULL = 3; // log-odds: the weightiest reason fills its bar, unless it is below this
const SIGNED = new Intl.NumberFormat(locale, {
  signDisplay: "always",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** What spoke for and against a match, the weightiest first. `names` has the wording of each reason. */
export function Reasons({ reasons, names }) {
  const weighed = Object.entries(reasons).filter(([, weight]) => Math.abs(weight) >= 0.05);
  const full = Math.max(LEAST_FULL, ...weighed.map(([, weight]) => Math.abs(weight)));
  const line = ([name, weight]) => html`
    <li class=${classes("reason", weight < 0 && "against")}>
      <span>${names[name] ?? name}</span>
      <span class="scale"><span style=${{ width: `${(50 * Math.abs(weight)) / full}%` }} /></span>
      <span class="weight">${SIGNED.format(weight)}</span>
    </li>
  `;
  return html`
    <ul class="plain small reasons" aria-label=${t("Reasons for and against")}>
      ${weighed.toSorted((one, other) => Math.abs(other[1]) - Math.abs(one[1])).map(line)}
    </ul>
  `;
}
