import { classes, html, useLayoutEffect } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { Icon } from "./icons.js";

/** The root of every page. */
export function Page({ title, subtitle, actions, back, wide, children }) {
  useLayoutEffect(() => {
    document.title = `${title} · Verbale`;
  }, [title]);
  return html`
    <div class=${classes("page", wide && "wide")}>
      <header class="page-header">
        <div class="grow">
          ${back && html`<a class="back" href=${back.href}><${Icon} name="left" />${back.text}</a>`}
          <h1>${title}</h1>
          ${subtitle && html`<div class="muted">${subtitle}</div>`}
        </div>
        ${actions && html`<div class="row">${actions}</div>`}
      </header>
      ${children}
    </div>
  `;
}

/** With `flush` its content, such as a table, reaches the edges. */
export const Card = ({ title, actions, flush, class: own, children }) => html`
  <section class=${classes("card", flush && "flush", own)}>
    ${title && html`<header class="row"><h2 class="grow">${title}</h2>${actions}</header>`} ${children}
  </section>
`;

export const Stat = ({ label, value, hint, href }) => html`
  <${href ? "a" : "div"} class="stat" href=${href}>
    <span class="muted">${label}</span>
    <strong>${value}</strong>
    ${hint && html`<span class="muted small">${hint}</span>`}
  <//>
`;

/** One choice of a few, each a value and its text. */
export const Tabs = ({ label, value, options, onChange }) => html`
  <div class="tabs" role="group" aria-label=${label}>
    ${options.map(
      ([own, text]) =>
        html`<button type="button" aria-pressed=${own === value} onClick=${() => onChange(own)}>${text}</button>`,
    )}
  </div>
`;

export const Badge = ({ tone, children, ...rest }) =>
  html`<span class=${classes("badge", tone)} ...${rest}>${children}</span>`;

/** A type or a role, in its colour. */
export const Label = ({ name, ...rest }) =>
  html`<span class="label hued" style=${{ "--hue": hueOf(name) }} ...${rest}>${name}</span>`;
