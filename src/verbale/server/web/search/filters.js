// A search's state is its address: `q`, `mode`, `offset`, `chat`, and `f.FIELD` for each value of a facet.

import { date } from "../core/format.js";
import { t } from "../core/language.js";
import { list, route, setParams } from "../core/router.js";

const PREFIX = "f.";

/** The `where` of the API. */
export const whereOf = (params) =>
  Object.fromEntries(
    Object.entries(params)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, values]) => [name.slice(PREFIX.length), list(values)]),
  );

export function toggle(field, value) {
  const chosen = list(route.value.params[PREFIX + field]);
  const next = chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];
  setParams({ [PREFIX + field]: next, offset: null });
}

const FIELDS = new Map([
  ["type", t("Contains")],
  ["entity", t("Entity")],
  ["date", t("Date")],
  ["collection", t("Collection")],
  ["reviewed_by", t("Reviewed by")],
  ["incident", t("Incident")],
  ["triage", t("Triage")],
  ["meta.lang", t("Language")],
  ["meta.source", t("File")],
  ["meta.sender", t("Written by")],
]);
const STANDINGS = new Map([
  ["set aside", t("Set aside")],
  ["copy", t("Copies")],
]);

export const fieldName = (field) => FIELDS.get(field) ?? field.replace(/^(meta|mention)\./, "").replace(".", " · ");

export function valueName(field, { value, label = value }) {
  if (field === "date")
    return value
      .split("..")
      .map((end) => date(end) || "…")
      .join(" – ");
  return (field === "triage" && STANDINGS.get(value)) || label;
}
