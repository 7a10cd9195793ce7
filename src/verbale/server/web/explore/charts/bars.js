// Bars that lie down, for values that have names.

import { number } from "../../core/format.js";
import { classes, html } from "../../core/html.js";
import { Unknown } from "../shared/rows.js";
import { walkBars } from "../shared/walking.js";
import { Filling } from "./scales.js";

export function Bars({ label, bars }) {
  const highest = Math.max(...bars.map((bar) => bar.value ?? 0)) || 1;
  const line = (bar, place) => html`
    <${bar.href ? "a" : "div"}
      class="bar"
      href=${bar.href}
      ...${bar.href && { "data-bar": true, "aria-label": bar.text, tabindex: place ? -1 : 0 }}
    >
      <span class=${classes("name", bar.faint && "muted unknown")} title=${bar.label}>${bar.label}</span>
      <span class="track">
        ${bar.value > 0 && html`<${Filling} bar=${bar} size=${{ width: `${(85 * bar.value) / highest}%` }} />`}
        ${bar.value === null ? html`<${Unknown} />` : number(bar.value, 2)}
      </span>
    <//>
  `;
  return html`<div class="lying-bars" role="group" aria-label=${label} onKeyDown=${walkBars}>${bars.map(line)}</div>`;
}
