// How the quality page writes its figures. The API gives shares from 0 to 100, and null for what it cannot tell.

import { duration, number, percent } from "../core/format.js";
import { html } from "../core/html.js";
import { locale, t } from "../core/language.js";
import { useProject } from "../core/project.js";
import { Label } from "../ui/index.js";

export const NONE = "–";

export const share = (value) => (value == null ? NONE : percent(value / 100));

export const figure = (value, digits = 0) =>
  value?.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? NONE;

export function seconds(value) {
  if (value == null) return NONE;
  return value < 60 ? t("{seconds} s", { seconds: number(value, value < 10 ? 1 : 0) }) : duration(value);
}

export const Meter = ({ value }) => html`
  <span class="meter">
    <span aria-hidden="true"><span style=${{ width: `${value ?? 0}%` }} /></span>
    ${share(value)}
  </span>
`;

/** A role or a value is named with its event's type only where the schema has several. Null is the total. */
export function FieldName({ name }) {
  const types = Object.keys(useProject().schema?.events ?? {});
  if (name === null) return html`<b>${t("All fields")}</b>`;
  const type = types.find((each) => name.startsWith(`${each}.`));
  const owner = type && types.length > 1 && html`<span class="muted small">${type} </span>`;
  return html`${owner}<${Label} name=${type ? name.slice(type.length + 1) : name} />`;
}
