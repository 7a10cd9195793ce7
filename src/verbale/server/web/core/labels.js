// A type or a role has the same colour on every page.

import { project } from "./project.js";

const HUES = [25, 250, 150, 75, 310, 195, 350, 115, 280, 50, 225, 170];

/** The schema's labels take the hues in turn, and any other gets one from its spelling. */
export function hueOf(label) {
  const { entities = {}, events = {} } = project.value?.schema ?? {};
  const namesOf = (group) => Object.values(events).flatMap((event) => Object.keys(event[group] ?? {}));
  const place = [...new Set([...namesOf("roles"), ...Object.keys(entities), ...namesOf("values")])].indexOf(label);
  const spelling = () => [...String(label)].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0);
  return HUES[(place < 0 ? spelling() : place) % HUES.length];
}
