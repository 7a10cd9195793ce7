// What charts share. A bar is `{ label, value, text, href, parts }`, and a value of null is unknown.

import { html } from "../../core/html.js";

const HUES = [255, 55, 165, 345, 205, 100, 300];
export const MOST_SERIES = HUES.length;

/** The look of a series. One that is `faint`, as "unknown" or as the "rest", has no colour. */
export const painted = ({ place = 0, faint }) =>
  faint ? { class: `fill ${faint}` } : { class: "fill hued", style: { "--hue": HUES[place] } };

/** Round numbers from 0 to the highest value or just above. They are whole if the values are. */
export function ticksFor(values) {
  const highest = Math.max(0, ...values) || 1;
  const power = 10 ** Math.floor(Math.log10(highest / 4));
  const round = [1, 2, 5, 10].map((factor) => factor * power).find((step) => highest / step <= 5);
  const step = values.every(Number.isInteger) ? Math.max(1, round) : round;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, place) => place * step);
}

/** What fills a bar: one block, or one for each of its parts, which the pointer can open by itself. */
export function Filling({ bar, size }) {
  const block = (part) => {
    const { style, ...look } = painted(part);
    const open =
      part !== bar && part.href ? (event) => (event.preventDefault(), location.assign(part.href)) : undefined;
    return html`<span ...${look} style=${{ ...style, flexGrow: part.value / bar.value }}
      title=${part === bar ? undefined : part.text} onClick=${open} />`;
  };
  const parts = (bar.parts ?? [bar]).filter((part) => part.value > 0);
  return html`<span class="filling" style=${size}>${parts.map(block)}</span>`;
}

export const Legend = ({ series }) => html`
  <ul class="plain row legend small">
    ${series.map((each) => html`<li><span ...${painted(each)} />${each.label}</li>`)}
  </ul>
`;
