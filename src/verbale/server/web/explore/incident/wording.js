// Incidents and their values, in words.

import { date, number } from "../../core/format.js";
import { t } from "../../core/language.js";
import { dotted } from "../shared/excerpts.js";
import { MODALITIES } from "../statistics/fields.js";

export const REASONS = {
  wording: t("Wording"),
  names: t("Names"),
  meaning: t("Meaning"),
  time: t("Time"),
  place: t("Place"),
  participants: t("Participants"),
  odds: t("Odds before reading"),
};

export const RULES = {
  latest: t("the latest"),
  most_reported: t("the most reported"),
  most_specific: t("the most specific"),
  highest: t("the highest"),
};

export const documentsIn = ({ documents }) => t("{count} document|{count} documents", { count: documents });

export const aboutOf = (incident) => dotted(date(incident.date), incident.place, documentsIn(incident));

/** A value with its `detail`, as people read it. Null is a value that is unknown. */
export function valueText(name, { value = null, detail }, variable) {
  if (name === "modality") return MODALITIES[value ?? "happened"] ?? value;
  if (value === null) return null;
  const { low, high, approximate, place } = detail ?? {};
  if (low != null && high != null) return t("{low} to {high}", { low, high });
  if (low != null) return t("at least {low}", { low });
  if (high != null) return t("at most {high}", { high });
  if (approximate) return t("about {value}", { value });
  if (typeof value === "number") return number(value);
  if (variable?.type === "date") return value.split("/").map(date).join(" – ");
  if (place && place.level !== "country")
    return [...new Set([value, place.region, place.country])].filter(Boolean).join(", ");
  return [value].flat().join("; ");
}

/** A claim as a person would type it, so that choosing it keeps its bounds and its place among namesakes. */
export function typedOf({ value = null, detail }) {
  const { low, high, approximate } = detail ?? {};
  if (low != null && high != null) return `${low} to ${high}`;
  if (low != null) return `at least ${low}`;
  if (high != null) return `at most ${high}`;
  return approximate ? `about ${value}` : value;
}
