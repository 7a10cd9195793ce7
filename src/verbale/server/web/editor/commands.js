// What can be done just now with the selection and the active mark. Each is both a button and a shortcut.

import { shortened } from "../core/format.js";
import { t } from "../core/language.js";
import { toast } from "../ui/index.js";
import * as changes from "./changes.js";

export function commandsFor(editing) {
  const { active, selection, layer, commit, open, canEdit, schema } = editing;
  const isAlone = Boolean(active && !selection);
  const isThing = ["mention", "filler"].includes(active?.kind);
  const role = schema?.events?.[editing.event?.type]?.roles?.[active?.label];
  const isGroupable = isThing && (active.kind === "mention" || role?.spans !== "one");
  const name = shortened(active?.text ?? "", 16);

  function markRepeats() {
    const spans = editing.repeats();
    const target = () => ({ ...active, id: changes.newId("m") });
    if (spans.length)
      commit(
        spans.reduce((next, span) => changes.put(next, target(), span), layer),
        active,
      );
    toast(t("{count} more marked.", { count: spans.length }));
  }
  const commands = [
    active && selection && ["m", "right", t("Move “{name}” here", { name }), editing.move],
    isGroupable && selection && ["+", "merge", t("Join with “{name}”", { name }), editing.join],
    isAlone && isThing && ["l", "link", t("Link"), () => open({ name: "link" })],
    isAlone && isGroupable && ["+", "merge", t("Group"), () => open({ name: "group" })],
    isAlone && active.kind === "mention" && ["*", "spark", t("Mark all alike"), markRepeats],
    isAlone && ["Delete", "trash", t("Delete"), () => commit(changes.remove(layer, active))],
  ];
  return canEdit ? commands.filter(Boolean).map(([key, icon, title, run]) => ({ key, icon, title, run })) : [];
}

/** A schema with one type of event leaves nothing to ask. */
export function startEvent({ schema, addEvent, open }) {
  const types = Object.keys(schema?.events ?? {});
  if (types.length === 1) addEvent(types[0]);
  else open({ name: "event" });
}

export function shortcutsFor(editing) {
  const { active, selection, canEdit, targets, step, open } = editing;
  const [commands, canLabel] = [commandsFor(editing), canEdit && (selection ?? active)];
  const numbered = canLabel ? targets.usual.slice(0, 9) : [];
  const deletion = commands.find(({ key }) => key === "Delete");
  return {
    j: [t("Next annotation"), () => step(1)],
    k: [t("Previous annotation"), () => step(-1)],
    f: [t("Find words and select them"), () => open({ name: "find" })],
    e: canEdit && editing.schema?.events && [t("Add an event"), () => startEvent(editing)],
    t: canLabel && [t("Choose among all labels"), () => open({ name: "label" })],
    ...Object.fromEntries(numbered.map((target, place) => [place + 1, [target.label, () => editing.label(target)]])),
    ...Object.fromEntries(commands.map(({ key, title, run }) => [key, [title, run]])),
    Backspace: deletion && [deletion.title, deletion.run],
    Escape: (selection ?? active) && [t("Let go"), () => editing.take(selection ? active : null)],
  };
}
