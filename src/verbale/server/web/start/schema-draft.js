// A schema as the form holds it: lists of items, each of which remembers the name that it `was` given.

import { t } from "../core/language.js";

let keys = 0;

export const newItem = (fields) => ({ key: ++keys, name: "", ...fields });

/** With `isSaved`, annotations may bear these names, so changing one renames it. Unknown fields are carried along. */
export function draftOf(schema, isSaved) {
  const items = (named, more = () => ({})) =>
    Object.entries(named ?? {}).map(([name, own]) => newItem({ ...own, ...more(own), name, was: name, isSaved }));
  const events = items(schema.events, (event) => ({ roles: items(event.roles), values: items(event.values) }));
  return { ...schema, entities: items(schema.entities), events };
}

const filled = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null && value !== ""));

function named(items, more = () => ({})) {
  const names = items.map(({ name }) => name.trim());
  const twice = names.find((name, place) => names.indexOf(name) < place);
  if (names.includes("")) throw new RangeError(t("Everything needs a name."));
  if (twice) throw new RangeError(t("The name “{name}” is used twice.", { name: twice }));
  return Object.fromEntries(
    items.map(({ key, name, was, isSaved, ...own }) => [name.trim(), filled({ ...own, ...more(own) })]),
  );
}

/** Throws a RangeError for a missing or repeated name. */
export function schemaOf(draft) {
  const events = named(draft.events, ({ roles, values }) => {
    const today = (role) => role && roles.find(({ was }) => was === role)?.name.trim();
    return {
      roles: named(roles, (role) => ({ group: today(role.group) })),
      values: named(values, (value) => ({ role: today(value.role) })),
    };
  });
  return filled({ ...draft, entities: named(draft.entities), events });
}

/** Each label of a draft, under the name that the API knows it by. */
const labelsOf = ({ entities, events }) => [
  ...[...entities, ...events].map((item) => [item.was, item]),
  ...events.flatMap((event) => event.roles.map((role) => [`${event.was}.${role.was}`, role])),
];

export function renamesOf(draft) {
  const renamed = labelsOf(draft).filter(([, { isSaved, was, name }]) => isSaved && was !== name.trim());
  return Object.fromEntries(renamed.map(([old, { name }]) => [old, name.trim()]));
}

/** The labels of the `saved` schema that the draft no longer has. */
export function droppedBy(draft, saved) {
  const byName = labelsOf(draftOf(schemaOf(draft)));
  const kept = new Set([...labelsOf(draft).filter(([, item]) => item.isSaved), ...byName].map(([name]) => name));
  return labelsOf(draftOf(saved ?? {}))
    .filter(([name]) => !kept.has(name))
    .map(([, { name }]) => name);
}
