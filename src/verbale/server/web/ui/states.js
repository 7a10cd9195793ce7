// What stands in for content that is coming, missing or failed.

import { classes, html } from "../core/html.js";
import { t } from "../core/language.js";
import { Button } from "./buttons.js";
import { Icon } from "./icons.js";

/** Its children say what to do next. */
export const Empty = ({ icon = "info", title, action, children }) => html`
  <div class="empty">
    <span class="empty-icon"><${Icon} name=${icon} /></span>
    <h2>${title}</h2>
    ${children && html`<p class="muted">${children}</p>`} ${action && html`<div class="row">${action}</div>`}
  </div>
`;

export const Notice = ({ tone, children }) => html`
  <div class=${classes("notice", tone)} role=${tone === "bad" ? "alert" : undefined}>
    <${Icon} name=${{ good: "check", warn: "warning", bad: "warning" }[tone] ?? "info"} />
    <div class="grow">${children}</div>
  </div>
`;

export function Failure({ error, onRetry }) {
  const retry = html`<${Button} onClick=${onRetry}>${t("Try again")}<//>`;
  const title = error.status === 404 ? t("Not found") : t("That did not work");
  return html`<div role="alert"><${Empty} icon="warning" title=${title} action=${retry}>${error.message}<//></div>`;
}

/** Its child is a function of the data of a `useLoad`. */
export function Loaded({ state, children }) {
  if (state.error) return html`<${Failure} error=${state.error} onRetry=${state.reload} />`;
  if (state.data !== undefined) return children(state.data);
  return html`<div class="waiting" role="status" aria-label=${t("Loading")}><span class="spinner" /></div>`;
}

/** With no `max`, how long it will take is not known. */
export const Progress = ({ label, value, max }) => html`
  <div
    class=${classes("progress", !max && "unknown")}
    role="progressbar"
    aria-label=${label}
    aria-valuenow=${max ? Math.round((100 * value) / max) : undefined}
  >
    <div style=${{ width: max ? `${(100 * value) / max}%` : "" }} />
  </div>
`;
