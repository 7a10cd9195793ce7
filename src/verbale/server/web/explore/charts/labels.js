import { html } from "../../core/html.js";

const [LONGEST, LETTER, LINE] = [24, 6.4, 14]; // characters, and then pixels

const overlap = (one, other) =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2;

/** Where the name of a circle may stand: below it, above it, or to either side. */
function placesFor({ x, y, radius, label }) {
  const letters = [...label];
  const text = letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : label;
  const box = { text, x, y, width: text.length * LETTER, height: LINE };
  const [down, across] = [radius + 2 + LINE / 2, radius + 3 + box.width / 2];
  return [{ y: y + down }, { y: y - down }, { x: x + across }, { x: x - across }].map((at) => ({ ...box, ...at }));
}

/** Names for circles, in the order given. One that would cover another name waits for a closer view. */
export function Labels({ circles }) {
  const spots = circles.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  const isClear = (taken) => (place) => !taken.some((other) => overlap(place, other));
  const shown = [];
  for (const circle of circles) {
    const free = placesFor(circle).filter(isClear(shown));
    if (free.length) shown.push(free.find(isClear(spots)) ?? free[0]);
  }
  return html`<g class="names">${shown.map(({ x, y, text }) => html`<text x=${x} y=${y} dy="4">${text}</text>`)}</g>`;
}
