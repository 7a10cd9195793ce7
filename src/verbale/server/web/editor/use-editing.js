// What the editor has in hand, and what can be done with it. All parts of the editor share this one object.

import { api, paths } from "../core/api.js";
import { useMemo, useState } from "../core/html.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import * as changes from "./changes.js";
import { isAt, keyOf, marksOf } from "./marks.js";
import { targetsFor } from "./targets.js";
import { Words } from "./words.js";

/** The `active` mark and the `selection` of text can both be there, as when a mark is about to be moved. Roles go
 * into the `event` that was last touched. `wanted` is the span to scroll to. */
export function useEditing({ collection, document: record, layer, onChange, focus }) {
  const { schema, baseOf } = useProject();
  const text = useMemo(() => new Words(record.text), [record.text]);
  const marks = useMemo(() => marksOf(layer), [layer]);
  const [hand, setHand] = useState({});
  const hold = (more) => setHand((last) => ({ ...last, ...more }));
  const names = useEntityNames(collection, record.id);

  const { selection, wanted } = hand;
  const active = marks.find((mark) => mark.key === hand.key);
  const events = layer.events ?? [];
  const event = events.find(({ id }) => id === hand.event) ?? events[0];
  const targets = useMemo(() => targetsFor(schema, layer, event), [schema, layer, event]);

  function select(span, { reveal } = {}) {
    if (reveal) getSelection().removeAllRanges();
    hold({ selection: span, ...(reveal && { wanted: span }) });
  }
  function take(mark, { reveal } = {}) {
    getSelection().removeAllRanges();
    const isOfEvent = mark && !["mention", "section"].includes(mark.kind);
    const key = mark && keyOf(mark);
    hold({ key, selection: null, ...(isOfEvent && { event: mark.id }), ...(reveal && { wanted: { ...mark } }) });
  }
  /** Save a new layer, and take in hand the mark that the change led to. */
  function commit(next, mark) {
    onChange(next);
    take(mark);
  }

  /** Give a target's label to a span or, with none, to the active mark. */
  function label(target, span = selection) {
    const isMention = target.kind === "mention";
    const twin = isMention && span && marks.find((mark) => isAt(mark, span) && mark.label === target.label);
    if (twin?.kind === "mention") return take(twin);
    const isRetyped = !span && isMention && ["mention", "section"].includes(active.kind);
    const own = isRetyped
      ? { ...active, label: target.label }
      : { id: changes.newId(isMention ? "m" : "e"), ...target };
    const base = target.newEvent ? changes.add(layer, "events", { id: own.id, type: target.newEvent }) : layer;
    const isSameRole = !span && active.id === own.id && active.label === own.label && active.kind === "filler";
    const beside = isSameRole ? neighbourOf(active) : undefined;
    const next = span ? changes.put(base, own, span) : changes.shift(base, active, { ...own, beside });
    commit(next, { ...own, ...rangeOf(span ?? active) });
  }

  function move() {
    const target = { ...active, beside: neighbourOf(active) };
    commit(changes.shift(layer, active, target, selection), { ...active, ...selection });
  }

  /** Put the selection in the filler or the entity of the active mark. */
  function join() {
    if (active.kind === "filler") return label({ ...active, beside: active });
    const entity = active.entity ?? changes.newId("new:");
    const target = { kind: "mention", id: changes.newId("m"), label: active.label, entity };
    commit(changes.put(changes.link(layer, active, { id: entity }), target, selection), target);
  }

  /** The whole words elsewhere that are spelt as the active mention, and have no mention yet. */
  function repeats() {
    const mentions = marks.filter((mark) => mark.kind === "mention");
    const isFree = (span) => !mentions.some((mark) => mark.start < span.end && span.start < mark.end);
    const isAlike = (span) => span.text === active.text && isAt(span, text.tidy(span.start, span.end));
    return [...text.find(active.text)].filter((span) => isAlike(span) && isFree(span));
  }

  function step(by) {
    const from = (selection ?? focus)?.start ?? (by > 0 ? 0 : Infinity);
    const next = marks.findIndex((mark) => mark.start >= from);
    const place = active ? marks.indexOf(active) + by : (next < 0 ? marks.length : next) - (by < 0);
    if (marks.length) take(marks.at(place % marks.length), { reveal: true });
  }

  function addEvent(type) {
    const id = changes.newId("e");
    onChange(changes.add(layer, "events", { id, type }));
    hold({ event: id });
  }

  return {
    ...{ schema, collection, base: baseOf(collection), canEdit: Boolean(onChange), text, layer, marks, names, targets },
    ...{ active, selection, wanted, event, dialog: hand.dialog },
    ...{ select, take, commit, label, move, join, repeats, step, addEvent },
    activate: (key) => take(marks.find((mark) => mark.key === key)),
    chooseEvent: (id, first) => hold({ event: id, ...(first && { wanted: { ...first } }) }),
    open: (dialog) => hold({ dialog }),
  };
}

const rangeOf = ({ start, end }) => ({ start, end });

/** Another span of the same filler. */
const neighbourOf = (mark) => mark.filler?.find((span) => !isAt(span, mark));

/** By id. Those that are picked later are added to the map. */
function useEntityNames(collection, id) {
  const loaded = useLoad(() => api.get(`${paths.document(collection, id)}/entities`), [collection, id]);
  return useMemo(() => new Map(Object.entries(loaded.data ?? {})), [loaded.data]);
}
