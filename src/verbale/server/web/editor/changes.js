// What a person can do to a layer. Each function returns a new one.

import { FOR_ROLE, isAt } from "./marks.js";

const COLLECTIONS = { mention: "mentions", section: "sections" };

/** Ids are made here, so that an annotation can be edited again before it is saved. */
export const newId = (prefix) =>
  prefix + Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, 0)).join("");

/** A person's span has none of a model's doubts. */
const bare = ({ text, start, end }) => ({ text, start, end });
const inOrder = (spans) => spans.toSorted((one, other) => one.start - other.start);
const without = (spans = [], span) => spans.filter((each) => !isAt(each, span));

/** An object with one entry set or, where the value is missing or an empty list, removed. */
function withEntry(object, name, value) {
  const { [name]: old, ...rest } = object ?? {};
  return value == null || value.length === 0 ? rest : { ...object, [name]: value };
}

export const add = (layer, kinds, item) => ({ ...layer, [kinds]: [...(layer[kinds] ?? []), item] });

export const drop = (layer, kinds, id) => ({ ...layer, [kinds]: layer[kinds].filter((item) => item.id !== id) });

const update = (layer, kinds, id, change) => ({
  ...layer,
  [kinds]: layer[kinds].map((item) => (item.id === id ? { ...item, ...change(item) } : item)),
});

const updateEntry = (layer, id, group, name, change) =>
  update(layer, "events", id, (event) => ({ [group]: withEntry(event[group], name, change(event[group]?.[name])) }));

const fillersWithout = (fillers = [], span) => fillers.map((each) => without(each, span)).filter((each) => each.length);

/** Mark a span as a `kind` with a `label`, in the annotation `id`. A filler's span joins the filler `beside` a span. */
export function put(layer, { kind, id, label, entity, rules = {}, beside }, given) {
  const span = bare(given);
  if (kind === "mention") return add(layer, "mentions", { ...span, id, type: label, entity });
  if (kind === "trigger") return update(layer, "events", id, () => ({ trigger: span }));
  if (kind === "evidence") {
    return updateEntry(layer, id, "evidence", label, (spans) => inOrder([...without(spans, span), span]));
  }
  return updateEntry(layer, id, "roles", label, (all) => {
    const fillers = fillersWithout(all, span);
    if (rules.fillers === "one" && rules.spans === "one") return [[span]];
    const own = fillers.find((filler) =>
      beside ? filler.some((each) => isAt(each, beside)) : rules.fillers === "one",
    );
    return own ? fillers.map((filler) => (filler === own ? inOrder([...own, span]) : filler)) : [...fillers, [span]];
  });
}

/** A mention that only carried a filler's link goes with it. */
export function remove(layer, mark) {
  const { kind, id, label, carrier } = mark;
  if (kind in COLLECTIONS) return drop(layer, COLLECTIONS[kind], id);
  if (kind === "trigger") return update(layer, "events", id, () => ({ trigger: undefined }));
  if (kind === "evidence") return updateEntry(layer, id, "evidence", label, (spans) => without(spans, mark));
  const emptied = updateEntry(layer, id, "roles", label, (fillers) => fillersWithout(fillers, mark));
  return carrier?.meta?.[FOR_ROLE] ? drop(emptied, "mentions", carrier.id) : emptied;
}

/** A mention or a section with another place or type. Its normalised value rested on those, and does not stay. */
const reshape = (layer, { kind, id }, changes) => ({
  ...layer,
  [COLLECTIONS[kind]]: layer[COLLECTIONS[kind]].map((item) =>
    item.id === id ? { ...bare(item), id, type: item.type, entity: item.entity, meta: item.meta, ...changes } : item,
  ),
});

/** Give a mark another place, another `target` (as for `put`), or both. It keeps its link. */
export function shift(layer, mark, target, span = mark) {
  if (mark.kind in COLLECTIONS && target.kind === mark.kind) {
    return reshape(layer, mark, { ...bare(span), type: target.label });
  }
  const shifted = put(remove(layer, mark), { ...target, entity: mark.entity }, span);
  const isLinkLost = target.kind === "filler" && mark.entity && (!mark.carrier || mark.carrier.meta?.[FOR_ROLE]);
  const type = mark.carrier?.type ?? mark.label;
  return isLinkLost ? link(shifted, { ...bare(span), label: target.label }, { id: mark.entity, type }) : shifted;
}

/** Link a mention or a filler to an entity, or to none. The server creates an entity whose id it does not know. */
export function link(layer, mark, entity) {
  const id = mark.kind === "mention" ? mark.id : mark.carrier?.id;
  if (id) return update(layer, "mentions", id, () => ({ entity: entity?.id }));
  const carrier = { id: newId("m"), type: entity.type ?? mark.label, meta: { [FOR_ROLE]: mark.label } };
  return add(layer, "mentions", { ...bare(mark), ...carrier, entity: entity.id });
}

/** With the mentions that only carried its fillers' links. `marks` are the layer's. */
export function removeEvent(layer, id, marks) {
  const fillers = marks.filter((mark) => mark.kind === "filler" && mark.id === id);
  return drop(fillers.reduce(remove, layer), "events", id);
}

/** A missing `value` is one that is not known. */
export const setValue = (layer, id, name, { value, detail, evidence }) =>
  update(layer, "events", id, (event) => ({
    values: withEntry(event.values, name, value),
    details: withEntry(event.details, name, detail),
    evidence: withEntry(event.evidence, name, evidence?.map(bare)),
  }));

/** What showed the old modality is no evidence for the new one. */
export const setModality = (layer, id, modality, evidence) =>
  update(layer, "events", id, (event) => ({
    modality: modality || undefined,
    evidence: withEntry(event.evidence, "modality", modality && evidence ? [bare(evidence)] : null),
  }));
