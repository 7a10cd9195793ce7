// The editor's dialogs that choose one thing from a list.

import { api, paths } from "../core/api.js";
import { shortened } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { Choices } from "../ui/choices.js";
import { Button, Dialog, EntityPicker, Label, Quote } from "../ui/index.js";
import * as changes from "./changes.js";
import { groupsOf, isAt } from "./marks.js";

const SHOWN = 12;
const CONTEXT = 30; // code points on each side of a match

/** `choicesFor` gives the choices for what is typed. Those that have a `name` are shown only where it fits. */
function Picker({ title, label, choicesFor, empty = t("Nothing fits."), onClose }) {
  const [query, onQuery] = useState("");
  const typed = query.trim().toLowerCase();
  const rank = ({ name = "" }) => !name.toLowerCase().startsWith(typed);
  const fitting = choicesFor(query.trim()).filter(({ name }) => name?.toLowerCase().includes(typed) ?? true);
  const closing = (choice) => ({ ...choice, pick: () => (onClose(), choice.pick()) });
  const choices = fitting
    .sort((one, other) => rank(one) - rank(other))
    .slice(0, SHOWN)
    .map(closing);
  return html`<${Dialog} ...${{ title, onClose }}><${Choices} ...${{ label, query, onQuery, choices, empty }} /><//>`;
}

const described = (name, note) => html`<${Label} name=${name} /><span class="grow muted">${note}</span>`;

export function LabelPicker({ editing, onClose }) {
  const { targets, schema, selection, active, event } = editing;
  function choicesFor(typed) {
    const isNew = typed && !schema && !targets.all.some(({ label }) => label === typed);
    const all = [...targets.all, ...(isNew ? [{ kind: "mention", label: typed, note: t("A new label") }] : [])];
    const labels = all.map((target) => ({
      name: `${target.label} ${target.note ?? ""} ${target.definition ?? ""}`,
      content: described(target.label, target.note ?? target.definition),
      pick: () => editing.label(target),
    }));
    const values = Object.keys((selection && schema?.events?.[event?.type]?.values) ?? {}).map((name) => ({
      name,
      content: described(name, t("Enter this value")),
      pick: () => editing.open({ name: "value", id: event.id, value: name }),
    }));
    return [...labels, ...values];
  }
  const title = t("Label “{text}”", { text: shortened((selection ?? active)?.text ?? "", 80) });
  const empty = schema ? undefined : t("Type a name for the label.");
  return html`<${Picker} label=${t("Find a label")} ...${{ title, choicesFor, empty, onClose }} />`;
}

export function EventPicker({ editing, onClose }) {
  const choicesFor = () =>
    Object.entries(editing.schema.events).map(([name, { definition }]) => ({
      name,
      content: described(name, definition),
      pick: () => editing.addEvent(name),
    }));
  return html`<${Picker} title=${t("Add an event")} label=${t("Find a type")} ...${{ choicesFor, onClose }} />`;
}

/** Matches come from the place in hand onwards. */
export function Finder({ editing: { text, selection, active, select }, onClose }) {
  const from = (selection ?? active)?.start ?? 0;
  function choiceOf(found) {
    const [span, start] = [text.tidy(found.start, found.end), Math.max(0, found.start - CONTEXT)];
    const quote = html`<${Quote} text=${text.slice(start, span.end + 2 * CONTEXT)} start=${start} marks=${[span]} />`;
    return { content: html`<span class="grow">${quote}</span>`, pick: () => select(span, { reveal: true }) };
  }
  function choicesFor(typed) {
    const { later = [], earlier = [] } = Object.groupBy(text.find(typed), (at) =>
      at.start < from ? "earlier" : "later",
    );
    return [...later, ...earlier].slice(0, SHOWN).map(choiceOf);
  }
  const empty = t("Type the words as they stand in the text.");
  return html`<${Picker} title=${t("Find and select")} label=${t("Words")} ...${{ choicesFor, empty, onClose }} />`;
}

/** A filler's span joins another filler of its role. A mention joins the entity of other mentions, or makes one. */
export function GroupPicker({ editing: { active, layer, marks, names, commit }, onClose }) {
  const choice = (name, next) => ({ name, content: name, pick: () => commit(next(), active) });
  function fillers() {
    const role = layer.events.find(({ id }) => id === active.id).roles[active.label];
    const beside = (span) => () => changes.shift(layer, active, { ...active, beside: span });
    const others = role.filter((filler) => !filler.some((span) => isAt(span, active)));
    return [
      ...others.map((filler) => choice(filler.map((span) => span.text).join(" · "), beside(filler[0]))),
      ...(active.filler.length > 1 ? [choice(t("On its own"), beside(undefined))] : []),
    ];
  }
  function entities() {
    const others = groupsOf(marks, names).filter((group) => !group.marks.includes(active));
    const linked =
      ({ entity, marks: own }) =>
      () => {
        const id = entity ?? changes.newId("new:");
        return [...own, active].reduce((next, mark) => changes.link(next, mark, { id }), layer);
      };
    return others.filter(({ label }) => label === active.label).map((group) => choice(group.name, linked(group)));
  }
  const choicesFor = active.kind === "filler" ? fillers : entities;
  const title = t("What is “{text}” the same as?", active);
  const empty = t("Nothing else in this document has that label.");
  return html`<${Picker} label=${t("Find in this document")} ...${{ title, choicesFor, empty, onClose }} />`;
}

export function LinkPicker({ editing: { active, layer, base, names, commit }, onClose }) {
  function link(entity) {
    if (entity) names.set(entity.id, entity.name);
    onClose();
    commit(changes.link(layer, active, entity), active);
  }
  // One that is named after its mention is made with the link, so that erasing the document erases it too.
  const [create] = useAction(async (name) => {
    const type = active.kind === "mention" ? active.label : active.carrier?.type;
    const isQuoted = name === active.text;
    link(
      isQuoted ? { id: changes.newId("new:"), name } : await api.post(`${paths.base(base)}/entities`, { name, type }),
    );
  });
  return html`
    <${Dialog} title=${t("Link “{text}”", active)} onClose=${onClose}>
      <${EntityPicker} base=${base} initial=${active.text} onPick=${link} onCreate=${create} />
      ${
        active.entity &&
        html`<div><${Button} icon="close" onClick=${() => link(null)}>${t("Remove the link")}<//></div>`
      }
    <//>
  `;
}
