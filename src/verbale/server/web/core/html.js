// Preact, with templates in the place of JSX. Whatever a template is given becomes text, never markup.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);
export { render } from "../vendor/preact.js";
export * from "../vendor/preact-hooks.js";

/** A `class` attribute from the names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

const sheets = new Map();

/** Resolves once a style sheet, given by its path below /web, applies. */
export function loadStyle(path) {
  if (!sheets.has(path)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/web/${path}` });
    sheets.set(path, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    document.head.append(link);
  }
  return sheets.get(path);
}
