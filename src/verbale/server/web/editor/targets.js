// A target is something that a span can be labelled as. The first nine of the `usual` ones have the number keys.

import { t } from "../core/language.js";
import { FOR_ROLE } from "./marks.js";

/** The schema's, then any that the layer uses beyond them. */
const entriesOf = (known = {}, used) => [
  ...Object.entries(known),
  ...[...new Set(used)].filter((name) => !Object.hasOwn(known, name)).map((name) => [name, {}]),
];

function rolesOf(schema, event) {
  const roles = entriesOf(schema?.events?.[event.type]?.roles, Object.keys(event.roles ?? {}));
  const owner = event.id ? { id: event.id } : { newEvent: event.type };
  return roles.map(([label, rules]) => ({ kind: "filler", label, rules, definition: rules.definition, ...owner }));
}

/** Roles are those of `event`. In a document with no event, the first role that is given makes one. */
export function targetsFor(schema, layer, event) {
  const types = Object.keys(schema?.events ?? {});
  const used = (layer.mentions ?? []).filter((mention) => !mention.meta?.[FOR_ROLE]).map((mention) => mention.type);
  const mentions = entriesOf(schema?.entities, used).map(([label, { definition }]) => ({
    kind: "mention",
    label,
    definition,
  }));
  const own = event ?? (types.length ? { type: types[0] } : null);
  const usual = [...(own ? rolesOf(schema, own) : []), ...mentions];
  const ofEvent = (kind, label, note) => ({ kind, label, note, id: event.id });
  const elsewhere = types.filter((type) => event || type !== own.type).flatMap((type) => rolesOf(schema, { type }));
  const others = [
    ...Object.keys(event?.values ?? {}).map((name) => ofEvent("evidence", name, t("Evidence for this value"))),
    ...(event ? [ofEvent("trigger", event.type, t("The words that name the event"))] : []),
    ...elsewhere.map((target) => ({ ...target, note: t("In a new event: {type}", { type: target.newEvent }) })),
  ];
  return { usual, all: [...usual, ...others] };
}
