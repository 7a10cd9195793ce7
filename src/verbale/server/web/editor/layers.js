// Comparing and merging layers, the `{ mentions, events, sections }` of an annotation set. None is changed in place.

const KINDS = { mentions: "mention", events: "event", sections: "section" };
const PLACED = ["page", "time"]; // the server works these out from a span's offsets

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const keysOf = (...objects) => [...new Set(objects.flatMap((each) => Object.keys(each ?? {})))];
const byId = (items = []) => new Map(items.map((item) => [item.id, item]));

export const layerOf = (set) => Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, set[kind] ?? []]));

/** What is null, empty or left out is all one, as in the record format. */
export function same(one, other) {
  if (one === other || (one == null && other == null)) return true;
  if (![one, other].every((each) => each == null || typeof each === "object")) return false;
  const isSpan = one?.start !== undefined;
  return keysOf(one, other).every((key) => (isSpan && PLACED.includes(key)) || same(one?.[key], other?.[key]));
}

/** The edits that the API needs to turn one layer into the other. */
export function editsBetween(before, after) {
  return Object.entries(KINDS).flatMap(([kinds, kind]) => {
    const [old, now] = [byId(before[kinds]), byId(after[kinds])];
    const changed = [...now.values()].filter((item) => !same(item, old.get(item.id)));
    return [
      ...[...old.keys()].filter((id) => !now.has(id)).map((id) => ({ op: "delete", id })),
      ...changed.map((item) => ({ op: old.has(item.id) ? "replace" : "create", [kind]: item })),
    ];
  });
}

/** Both sides' changes to `base`. Where they contradict each other the `winner` stands, and `clashes` says where. */
export function merge(base, mine, theirs, winner = "mine") {
  const [layer, clashes] = [{}, new Set()];
  for (const kinds of Object.keys(KINDS)) {
    const [old, own, other] = [base, mine, theirs].map((side) => byId(side[kinds]));
    const added = (side) => [...side.values()].filter((item) => !old.has(item.id));
    const twins = new Set(kinds === "events" ? [] : added(other).map(placeOf)); // both added the same span
    const ids = new Set([...own.keys(), ...other.keys()]);
    for (const item of added(own)) if (!other.has(item.id) && twins.has(placeOf(item))) ids.delete(item.id);
    const merged = [...ids].map((id) =>
      mergeValue(old.get(id), own.get(id), other.get(id), (sides) => {
        clashes.add(own.get(id) ?? other.get(id));
        return sides[winner];
      }),
    );
    layer[kinds] = merged.filter(Boolean);
  }
  return { layer, clashes: [...clashes] };
}

const placeOf = ({ type, start, end }) => `${type} ${start} ${end}`;

function mergeValue(base, mine, theirs, decide) {
  if (same(mine, base) || same(mine, theirs)) return theirs;
  if (same(theirs, base)) return mine;
  const sides = [mine, theirs].filter((side) => side != null);
  if (sides.every(Array.isArray)) return mergeLists(base ?? [], mine ?? [], theirs ?? []);
  const isWhole = (side) => "id" in side || "start" in side || "origin" in side; // it cannot be half removed
  const areBothMoved = [mine, theirs].every((side) => side?.start !== base?.start || side?.end !== base?.end);
  if (!sides.every(isObject) || (sides.length < 2 && isWhole(sides[0])) || areBothMoved) {
    return decide({ mine, theirs });
  }
  const entry = (key) => [key, mergeValue(base?.[key], mine?.[key], theirs?.[key], decide)];
  return Object.fromEntries(
    keysOf(theirs, mine)
      .map(entry)
      .filter(([, value]) => value !== undefined),
  );
}

/** Fillers, evidence and categories: what either side added stays, and what either removed goes. */
function mergeLists(base, mine, theirs) {
  const has = (list, item) => list.some((other) => same(item, other));
  const kept = theirs.filter((item) => has(mine, item) || !has(base, item));
  return [...kept, ...mine.filter((item) => !has(base, item) && !has(theirs, item))];
}
