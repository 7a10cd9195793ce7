// A mark is one span as the editor shows it: a mention, a section, or a filler, evidence or trigger of an event.

import { t } from "../core/language.js";

const UNSURE = 0.5;

/** The key of a mention's `meta` that says that it only carries the link of a role's filler. */
export const FOR_ROLE = "for_role";

const isWithin = (inner, outer) => outer.start <= inner.start && inner.end <= outer.end;
export const isAt = (one, other) => one.start === other.start && one.end === other.end;

/** `id` is the annotation's, and `label` is its type or the name of its role or value. */
export const keyOf = ({ kind, id, label, start, end }) =>
  ["mention", "section"].includes(kind) ? id : JSON.stringify([id, kind, label, start, end]);

function markOf(kind, id, label, span, more) {
  const { text, start, end, score, entity } = span;
  const isDoubtful = Boolean(span.disputed || span.ambiguous || score < UNSURE);
  const mark = { kind, id, label, text, start, end, entity, isDoubtful, span, ...more };
  return { ...mark, key: keyOf(mark) };
}

/** A filler's mark has all the spans of its `filler`, and the entity of any mention that `carries` a link in it. */
function marksOfEvent({ id, type, roles = {}, evidence = {}, trigger }, carriers) {
  const ofFiller = (role, filler) =>
    filler.map((span) => {
      const carrier = carriers.get(span.start)?.find((mention) => isWithin(mention, span));
      return markOf("filler", id, role, span, { filler, carrier, entity: carrier?.entity });
    });
  return [
    ...Object.entries(roles).flatMap(([role, fillers]) => fillers.flatMap((filler) => ofFiller(role, filler))),
    ...Object.entries(evidence).flatMap(([name, spans]) => spans.map((span) => markOf("evidence", id, name, span))),
    ...(trigger ? [markOf("trigger", id, type, trigger)] : []),
  ];
}

/** In the order of the text, the longer first. A mention that only carries a link is shown as its filler. */
export function marksOf({ mentions = [], events = [], sections = [] }) {
  const linked = mentions.filter((mention) => mention.entity || mention.meta?.[FOR_ROLE]);
  const carriers = Map.groupBy(linked, (mention) => mention.start);
  const ofEvents = events.flatMap((event) => marksOfEvent(event, carriers));
  const hidden = new Set(ofEvents.map((mark) => mark.carrier).filter((carrier) => carrier?.meta?.[FOR_ROLE]));
  return [
    ...mentions.filter((each) => !hidden.has(each)).map((each) => markOf("mention", each.id, each.type, each)),
    ...sections.map((each) => markOf("section", each.id, each.type, each)),
    ...ofEvents,
  ].sort((one, other) => one.start - other.start || other.end - one.end);
}

/** The mentions of each entity or, where they have none, of each spelling. `names` are the entities'. */
export function groupsOf(marks, names) {
  const groupOf = (mark) => JSON.stringify([mark.label, mark.entity, mark.entity ? "" : mark.text.toLowerCase()]);
  const groups = Map.groupBy(
    marks.filter((mark) => mark.kind === "mention"),
    groupOf,
  );
  return Array.from(groups, ([key, own]) => {
    const [{ label, entity }] = own;
    const longest = own.reduce((best, mark) => (mark.text.length > best.text.length ? mark : best));
    return { key, label, entity, name: names.get(entity) ?? longest.text, marks: own };
  });
}

export const MODALITIES = { "": t("Happened"), attempted: t("Attempted"), alleged: t("Alleged"), denied: t("Denied") };

/** A typed value in words, with the bounds that its details give. */
export function valueText(value, { low, high, approximate } = {}) {
  if (low != null && high != null) return `${low}–${high}`;
  if (low != null) return t("at least {low}", { low });
  if (high != null) return t("at most {high}", { high });
  const plain = [value]
    .flat()
    .map((each) => (typeof each === "object" ? JSON.stringify(each) : each))
    .join("; ");
  return approximate ? t("about {value}", { value: plain }) : plain;
}
