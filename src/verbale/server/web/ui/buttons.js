import { classes, html } from "../core/html.js";
import { Icon } from "./icons.js";

const MOD = /Mac|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
const KEY_NAMES = { mod: MOD, shift: "⇧", Enter: "↵", Escape: "Esc", Delete: "Del", Backspace: "⌫" };
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** A shortcut, written as `useShortcuts` takes it. */
export function Keys({ keys }) {
  const shown = keys.split(/\+(?=.)| /).map((key) => KEY_NAMES[key] ?? ARROWS[key] ?? key.toUpperCase());
  return html`<span class="keys">${shown.map((key) => html`<kbd>${key}</kbd>`)}</span>`;
}

/** With `href` it is a link. While `busy` it keeps the focus and ignores clicks. */
export function Button({ kind, icon, keys, small, busy, onClick, children, ...rest }) {
  const tag = rest.href ? "a" : "button";
  return html`
    <${tag}
      type=${rest.href ? undefined : "button"}
      aria-disabled=${busy || undefined}
      onClick=${busy ? (event) => event.preventDefault() : onClick}
      ...${rest}
      class=${classes("button", kind, small && "small", rest.class)}
    >
      ${busy ? html`<span class="spinner" />` : icon && html`<${Icon} name=${icon} />`} ${children}
      ${keys && html`<span aria-hidden="true"><${Keys} keys=${keys} /></span>`}
    <//>
  `;
}

export const IconButton = ({ label, ...rest }) =>
  html`<${Button} kind="quiet" class="square" aria-label=${label} title=${label} ...${rest} />`;
