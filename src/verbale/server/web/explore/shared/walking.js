// Moving the focus through a list or a chart from the keyboard.

import { t } from "../../core/language.js";

function step(stops, by) {
  const at = stops.indexOf(document.activeElement);
  stops[at < 0 ? 0 : Math.max(0, Math.min(at + by, stops.length - 1))]?.focus();
}

const rows = () => [...document.querySelectorAll("main [data-row]")];

/** Shortcuts that walk through the page's elements that have `data-row`. */
export const WALKING = { j: [t("Next item"), () => step(rows(), 1)], k: [t("Previous item"), () => step(rows(), -1)] };

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };

/** For a chart, which is one stop for Tab, and whose bars are reached with the arrows. */
export function walkBars(event) {
  if (!(event.key in STEPS) || event.altKey) return;
  event.preventDefault();
  step([...event.currentTarget.querySelectorAll("[data-bar]")], STEPS[event.key]);
}
