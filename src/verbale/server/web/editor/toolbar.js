// The labels, and below them what is in hand. Its height never changes, so the text stays still under the pointer.

import { duration, percent, shortened } from "../core/format.js";
import { html } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { t } from "../core/language.js";
import { entityHref } from "../core/router.js";
import { Badge, Button, Keys, Label, toast } from "../ui/index.js";
import { commandsFor } from "./commands.js";

export function Toolbar({ editing, onOpen }) {
  const { active, selection, canEdit, targets } = editing;
  const needingSpan = (action) => () => ((selection ?? active) ? action() : toast(t("Select some words first.")));
  const labelButton = (target, place) => html`
    <button
      type="button"
      class="label hued"
      style=${{ "--hue": hueOf(target.label) }}
      title=${target.definition}
      onClick=${needingSpan(() => editing.label(target))}
    >
      ${target.label}<span aria-hidden="true"><${Keys} keys=${String(place + 1)} /></span>
    </button>
  `;
  const labels = html`
    <div class="row" role="group" aria-label=${t("Labels")}>
      ${targets.usual.slice(0, 9).map(labelButton)}
      <${Button} kind="quiet" small keys="t" onClick=${needingSpan(() => editing.open({ name: "label" }))}>
        ${targets.usual.length ? t("More") : t("Label")}
      <//>
    </div>
  `;
  const command = ({ key, icon, title, run }) =>
    html`<${Button} kind="quiet" small icon=${icon} keys=${key} title=${title} onClick=${run}>${title}<//>`;
  const hint = canEdit ? t("Select words to label them, or click a highlight.") : t("Click a highlight to see more.");
  return html`
    <div class="toolbar" onMouseDown=${(event) => event.target.closest("button") && event.preventDefault()}>
      ${canEdit && labels}
      <div class="in-hand">
        <div role="status">
          ${selection ? html`<q>${shortened(selection.text, 300)}</q>` : active && html`<${Summary} ...${editing} />`}
          ${!selection && !active && html`<span class="muted">${hint}</span>`}
        </div>
        ${active && !selection && onOpen && html`<${Source} ...${active.span} onOpen=${onOpen} />`}
        ${commandsFor(editing).map(command)}
      </div>
    </div>
  `;
}

function Summary({ active: { label, text, entity, span }, names, base }) {
  const score = span.score != null && percent(span.score);
  return html`
    <${Label} name=${label} /><q>${shortened(text, 300)}</q>
    ${span.normalised && html`<span class="muted">= ${span.normalised.value}</span>`}
    ${entity && html`<a href=${entityHref(base, entity)}>${names.get(entity) ?? t("Entity")}</a>`}
    ${score && html`<${Badge} title=${t("How sure the model is")}>${score}<//>`}
    ${span.disputed && html`<${Badge} tone="warn" title=${span.votes?.join(", ")}>${t("Disputed")}<//>`}
    ${span.ambiguous && html`<${Badge} tone="warn">${t("Place guessed")}<//>`}
  `;
}

function Source({ page, time, onOpen }) {
  if (!page && time == null) return null;
  const [icon, name] = page ? ["document", t("Page {page}", { page })] : ["play", duration(time)];
  return html`<${Button} kind="quiet" small icon=${icon} onClick=${() => onOpen({ page, time })}>${name}<//>`;
}
