// Upright bars, for values that have an order, such as dates.

import { number } from "../../core/format.js";
import { classes, html } from "../../core/html.js";
import { walkBars } from "../shared/walking.js";
import { Filling, ticksFor } from "./scales.js";

const MOST_LABELS = 8;

export function Columns({ label, bars, low }) {
  const ticks = ticksFor(bars.map((bar) => bar.value ?? 0));
  const share = (value) => `${(100 * value) / ticks.at(-1)}%`;
  const first = bars.find((bar) => bar.href);
  const every = Math.ceil(bars.length / MOST_LABELS);
  const column = (bar, place) => html`
    <${bar.href ? "a" : "span"}
      class="column"
      href=${bar.href}
      ...${bar.href && { "data-bar": true, "aria-label": bar.text, tabindex: bar === first ? 0 : -1 }}
    >
      <span class=${classes("tip", place < bars.length / 2 ? "early" : "late")} aria-hidden="true">${bar.text}</span>
      ${bar.value === null && html`<span class="muted">?</span>`}
      ${bar.value > 0 && html`<${Filling} bar=${bar} size=${{ height: share(bar.value) }} />`}
      ${place % every === 0 && html`<span class=${classes("name", place % (2 * every) && "minor")}>${bar.label}</span>`}
    <//>
  `;
  const tick = (value) =>
    html`<span class="tick" style=${{ bottom: share(value) }}><span>${number(value, 3)}</span></span>`;
  return html`
    <div class=${classes("columns", low && "low")} role="group" aria-label=${label} onKeyDown=${walkBars}
      style=${{ "--digits": number(ticks.at(-1), 3).length }}>
      <div aria-hidden="true">${ticks.map(tick)}</div>
      ${bars.map(column)}
    </div>
  `;
}
