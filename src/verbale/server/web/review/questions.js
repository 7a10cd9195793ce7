// A question is something that may or may not belong in a layer: a doubtful span, or one that two reviewers differ on.
// It has a `label`, a `text`, a `note` and perhaps a `span`; `isIn` looks for it, and `toggle` adds or removes it.

import { percent } from "../core/format.js";
import { t } from "../core/language.js";
import * as changes from "../editor/changes.js";
import { same } from "../editor/layers.js";
import { isAt, marksOf, MODALITIES, valueText } from "../editor/marks.js";
import { targetsFor } from "../editor/targets.js";

const isLabel = (mark) => ["mention", "filler"].includes(mark.kind);
const byPlace = (one, other) => (one.span?.start ?? Infinity) - (other.span?.start ?? Infinity) || 0;

/** The values that a model was unsure of, and those that a committee disputed or outvoted. */
export function doubtsIn(layer, rejects = [], schema) {
  const votes = ({ votes: names }) => t("found by {names}", { names: names.join(", ") });
  const why = ({ span }) => {
    if (span.disputed && span.votes) return t("Disputed: {votes}", { votes: votes(span) });
    return span.ambiguous ? t("Its place is a guess") : t("{share} sure", { share: percent(span.score ?? 0) });
  };
  const doubtful = marksOf(layer).filter((mark) => isLabel(mark) && mark.isDoubtful);
  const { all } = targetsFor(schema, layer, layer.events[0]);
  const outvoted = rejects.flatMap(({ label, span }) => {
    const target = span && all.find((each) => isLabel(each) && [label, label.split(".").at(-1)].includes(each.label));
    const note = span?.votes ? t("Outvoted: {votes}", { votes: votes(span) }) : t("Outvoted");
    const type = target?.newEvent ?? layer.events[0]?.type;
    return target ? [aboutSpan({ ...span, ...target }, type, note, schema)] : [];
  });
  return [...doubtful.map((mark) => aboutSpan(mark, typeOf(layer, mark), why(mark), schema)), ...outvoted].sort(
    byPlace,
  );
}

/** What one of two `opinions`, each a name and a layer, has and the other lacks. */
export function differencesBetween(opinions, schema) {
  const areEventsApart = opinions.some(([, layer]) => layer.events.length > 1);
  const sides = [opinions, opinions.toReversed()].flatMap(([[name, own], [, other]]) => {
    const keyIn = (layer, mark) =>
      JSON.stringify(
        mark.kind === "mention"
          ? [mark.label, mark.start, mark.end]
          : [mark.label, mark.text.toLowerCase(), typeOf(layer, mark), areEventsApart && mark.id],
      );
    const theirs = new Set(marksOf(other).map((mark) => keyIn(other, mark)));
    const lone = marksOf(own).filter((mark) => isLabel(mark) && !theirs.has(keyIn(own, mark)));
    const note = t("Only {name}", { name });
    const values = own.events.flatMap((event) => aboutValues(event, note).filter(({ isIn }) => !isIn(other)));
    const spans = lone.map((mark) => aboutSpan(mark, typeOf(own, mark), note, schema));
    return [...spans, ...values].map((question) => ({ ...question, name }));
  });
  return sides.sort(byPlace);
}

const typeOf = (layer, mark) => layer.events.find(({ id }) => id === mark.id)?.type;

/** The same event or, failing that, the only one of its type. */
function eventIn({ events }, id, type) {
  const alike = events.filter((event) => event.type === type);
  return alike.find((event) => event.id === id) ?? (alike.length === 1 ? alike[0] : undefined);
}

/** `[layer, id]`, with the event added if it was missing. */
function withEvent(layer, id, type) {
  const [event, own] = [eventIn(layer, id, type), layer.events.some((each) => each.id === id) ? null : id];
  const made = { id: own ?? changes.newId("e"), type };
  return event ? [layer, event.id] : [changes.add(layer, "events", made), made.id];
}

function aboutSpan(mark, type, note, schema) {
  const { kind, label, text, start, end, filler = [] } = mark;
  const ownIn = (layer, marks) => {
    const id = kind === "filler" && eventIn(layer, mark.id, type)?.id;
    return marks.filter((each) => each.kind === kind && each.label === label && (kind === "mention" || each.id === id));
  };
  const find = (layer, marks = marksOf(layer)) => ownIn(layer, marks).find((each) => isAt(each, mark));
  function toggle(layer) {
    if (find(layer)) return changes.remove(layer, find(layer));
    if (kind === "mention") return changes.put(layer, { kind, label, id: changes.newId("m") }, mark);
    const [next, id] = withEvent(layer, mark.id, type);
    const beside = ownIn(next, marksOf(next)).find((each) => filler.some((span) => isAt(span, each)));
    return changes.put(next, { kind, id, label, beside, rules: schema?.events?.[type]?.roles?.[label] }, mark);
  }
  return { label, text, note, span: { start, end }, isIn: (...given) => Boolean(find(...given)), toggle };
}

/** One for each of an event's typed values, and one for its modality. */
function aboutValues(event, note) {
  const isSame = (one, other) => same([one].flat().toSorted(), [other].flat().toSorted());
  function about(label, text, read, write) {
    const isIn = (layer) => isSame(read(eventIn(layer, event.id, event.type) ?? {}), read(event));
    const toggle = (layer) => write(...withEvent(layer, event.id, event.type), isIn(layer) ? {} : event);
    return { label, text, note, span: event.evidence?.[label]?.[0], isIn, toggle };
  }
  const value = (name) =>
    about(
      name,
      valueText(event.values[name], event.details?.[name]),
      (own) => own.values?.[name],
      (layer, id, { values, details, evidence }) =>
        changes.setValue(layer, id, name, {
          value: values?.[name],
          detail: details?.[name],
          evidence: evidence?.[name],
        }),
    );
  const modality = about(
    "modality",
    MODALITIES[event.modality],
    (own) => own.modality,
    (layer, id, own) => changes.setModality(layer, id, own.modality, own.evidence?.modality?.[0]),
  );
  return [...Object.keys(event.values ?? {}).map(value), ...(event.modality ? [modality] : [])];
}
