// What fields and their values are called.

import { date } from "../../core/format.js";
import { t } from "../../core/language.js";

export const UNITS = {
  documents: t("Documents"),
  mentions: t("Mentions"),
  events: t("Events"),
  incidents: t("Incidents"),
};
export const STEPS = { year: t("Year"), month: t("Month"), day: t("Day") };
export const MODALITIES = {
  happened: t("happened"),
  attempted: t("attempted"),
  alleged: t("alleged"),
  denied: t("denied"),
};

const TITLES = {
  date: t("Date"),
  type: t("Type"),
  text: t("Text"),
  entity: t("Entity"),
  value: t("Normalised value"),
  modality: t("Modality"),
  documents: t("Number of documents"),
  collection: t("Collection"),
  knowledge_base: t("Knowledge base"),
  lang: t("Language"),
  reviewed: t("Reviewed"),
  copy: t("Copy of another"),
};
const PREFIXED = {
  value: (name) => t("Value: {name}", { name }),
  role: (name) => t("Role: {name}", { name }),
  meta: (name) => t("Metadata: {name}", { name }),
};
const ANSWERS = { yes: t("yes"), no: t("no") };

/** `[name, step]` of a field such as `date:month`. */
export const stepped = (field) => /^(.*?)(?::(year|month|day))?$/s.exec(field).slice(1);

export function titleOf(field) {
  const [name] = stepped(field);
  const [, prefix, own] = /^(value|role|meta)\.(.*)/s.exec(name) ?? [];
  return prefix ? PREFIXED[prefix](own) : (TITLES[name] ?? name);
}

/** Within a sentence. */
export function nameOf(field) {
  const [name] = stepped(field);
  return TITLES[name]?.toLowerCase() ?? name.replace(/^(value|role|meta)\./, "");
}

/** A group's `value` in words. */
export function labelOf(field, { value, label }) {
  if (value === null) return t("unknown");
  if (field === "date" || stepped(field)[1]) return date(value);
  const words = { modality: MODALITIES, reviewed: ANSWERS, copy: ANSWERS }[field];
  return words?.[value] ?? label ?? value.replace(/ @[-\d.,e]*$/, "");
}
