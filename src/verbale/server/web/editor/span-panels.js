// The side panel's entities and sections, and the strings that were not accepted.

import { number, shortened } from "../core/format.js";
import { html, useMemo } from "../core/html.js";
import { t } from "../core/language.js";
import { entityHref } from "../core/router.js";
import { Button, IconButton, Label, Some } from "../ui/index.js";
import { groupsOf, isAt } from "./marks.js";

/** Each click goes to the next mention. */
export function EntityPanel({ editing: { marks, names, active, base, take } }) {
  const types = useMemo(() => Map.groupBy(groupsOf(marks, names), (group) => group.label), [marks, names]);
  if (!types.size) return null;
  function entry({ key, name, entity, marks: own }) {
    const place = own.indexOf(active);
    const count = place < 0 ? number(own.length) : `${number(place + 1)}/${number(own.length)}`;
    const next = () => take(own[(place + 1) % own.length], { reveal: true });
    const label = t("Open the entity {name}", { name });
    return html`
      <div class="entry" key=${key}>
        <button type="button" aria-pressed=${place >= 0} onClick=${next}>
          <span class="grow">${name}</span><span class="muted small">${count}</span>
        </button>
        ${entity && html`<${IconButton} small icon="right" label=${label} href=${entityHref(base, entity)} />`}
      </div>
    `;
  }
  const type = ([label, groups]) => html`
    <div class="entries" key=${label}>
      <h3><${Label} name=${label} /></h3>
      <${Some} items=${groups.toSorted((one, other) => other.marks.length - one.marks.length)} first=${12}>${entry}<//>
    </div>
  `;
  return html`<section><h2>${t("Entities")}</h2>${[...types].map(type)}</section>`;
}

export function SectionPanel({ editing: { marks, active, take } }) {
  const sections = marks.filter((mark) => mark.kind === "section");
  const entry = (mark) => html`
    <div class="entry">
      <button type="button" aria-pressed=${mark === active} onClick=${() => take(mark, { reveal: true })}>
        <${Label} name=${mark.label} /><span class="grow muted">${shortened(mark.text, 80)}</span>
      </button>
    </div>
  `;
  const list = html`<div class="entries"><${Some} items=${sections} first=${12}>${entry}<//></div>`;
  return sections.length > 0 && html`<section><h2>${t("Sections")}</h2>${list}</section>`;
}

/** One that a committee outvoted has its span, and can be accepted. */
export function RejectPanel({ editing, rejects = [] }) {
  const { marks, targets, canEdit } = editing;
  const targetOf = ({ label }) => targets.all.find((each) => [label, label.split(".").at(-1)].includes(each.label));
  const isTaken = (reject) => marks.some((mark) => mark.label === targetOf(reject)?.label && isAt(mark, reject.span));
  const open = rejects.filter((reject) => !(reject.span && isTaken(reject)));
  function entry(reject) {
    const { label, text, reason, span } = reject;
    const target = canEdit && span && targetOf(reject);
    const show = () => editing.select(editing.text.span(span.start, span.end), { reveal: true });
    return html`
      <div class="entry" title=${reason}>
        <button type="button" disabled=${!span} onClick=${show}>
          <${Label} name=${label} />
          <span class="grow">${text}${!span && html` <span class="muted">${reason}</span>`}</span>
        </button>
        ${target && html`<${Button} small onClick=${() => editing.label(target, span)}>${t("Add")}<//>`}
      </div>
    `;
  }
  const list = html`<div class="entries"><${Some} items=${open} first=${8}>${entry}<//></div>`;
  return open.length > 0 && html`<section><h2>${t("Suggested, but not accepted")}</h2>${list}</section>`;
}
