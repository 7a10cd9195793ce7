// An incident's documents side by side, each with why it is there.

import { api, paths } from "../../core/api.js";
import { date, percent } from "../../core/format.js";
import { html, useLayoutEffect, useRef } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { documentHref } from "../../core/router.js";
import { Button, Card, Loaded, Quote } from "../../ui/index.js";
import { dotted } from "../shared/excerpts.js";
import { Reasons } from "../shared/reasons.js";
import { MODALITIES } from "../statistics/fields.js";
import { REASONS } from "./wording.js";

/** The spans of an event's roles and values. The one in `focus` has no label, and wins over those that it overlaps. */
function marksOf(event, focus) {
  const labelled = [...Object.entries(event?.roles ?? {}), ...Object.entries(event?.evidence ?? {})];
  const marks = labelled.flatMap(([label, spans]) => spans.flat().map(({ start, end }) => ({ start, end, label })));
  return focus ? [focus, ...marks.filter(({ start, end }) => end <= focus.start || start >= focus.end)] : marks;
}

function Text({ document, member, focus }) {
  const box = useRef();
  const event = document.events?.find(({ id }) => id === member.event);
  useLayoutEffect(() => {
    const mark = box.current.querySelector(focus ? "mark:not(.hued)" : "mark");
    if (mark && (focus || event?.passages)) box.current.scrollTop = mark.offsetTop - box.current.clientHeight / 4;
    if (focus) box.current.scrollIntoView({ block: "nearest" });
  }, [focus]);
  return html`
    <div class="reading report" ref=${box} role="group" aria-label=${member.title || member.document} tabindex="0">
      <${Quote} text=${document.text} marks=${marksOf(event, focus)} />
    </div>
  `;
}

function Why({ member: { copy_of: original, placed_by: person, probability, reasons } }) {
  const said =
    (original && t("A copy of {document}", { document: original })) ||
    (person && t("Placed here by {person}", { person })) ||
    (probability === null && t("Not grouped by likeness: it came first, or with its incident given."));
  if (said) return html`<p class="why muted small">${said}</p>`;
  return html`
    <details class="why small">
      <summary>${t("Why it is here: {chance} likely", { chance: percent(Math.min(probability, 0.99)) })}</summary>
      <${Reasons} reasons=${reasons} names=${REASONS} />
    </details>
  `;
}

/** `focus` is a span to show. `onSplit` and `onMove` are given where the person may do that. */
export function Member({ member, focus, onSplit, onMove }) {
  const { collection, document: id } = member;
  const stored = useLoad(() => api.get(paths.document(collection, id)), [collection, id]);
  const title = html`<a href=${documentHref({ collection, id })} data-row>${member.title || id}</a>`;
  return html`
    <${Card} class="member" title=${title}>
      <div class="row">
        <span class="grow muted small">${dotted(date(member.date), MODALITIES[member.modality])}</span>
        ${onSplit && html`<${Button} small icon="split" onClick=${onSplit}>${t("Split off")}<//>`}
        ${onMove && html`<${Button} small icon="right" onClick=${onMove}>${t("Move…")}<//>`}
      </div>
      <${Why} member=${member} />
      <${Loaded} state=${stored}>${({ document }) => html`<${Text} ...${{ document, member, focus }} />`}<//>
    <//>
  `;
}
