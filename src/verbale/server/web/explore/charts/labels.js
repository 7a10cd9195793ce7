import { html } from "../../core/html.js";

const [LONGEST, LETTER, LINE] = [24, 6.4, 15]; // characters, and then pixels

const overlap = (one, other) =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 && Math.abs(one.y - other.y) < LINE;

/** Names under or over circles, in the order given. One that would cover another waits for a closer view. */
export function Labels({ circles }) {
  const shown = [];
  for (const { x, y, radius, label } of circles) {
    const letters = [...label];
    const text = letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : label;
    const places = [y + radius + 13, y - radius - 5].map((line) => ({ x, y: line, text, width: text.length * LETTER }));
    shown.push(...places.filter((place) => !shown.some((other) => overlap(place, other))).slice(0, 1));
  }
  return html`<g class="names">${shown.map(({ x, y, text }) => html`<text x=${x} y=${y}>${text}</text>`)}</g>`;
}
