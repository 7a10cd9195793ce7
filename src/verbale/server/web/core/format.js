// Numbers, dates and times, in the reader's language.

import { locale } from "./language.js";

export const number = (value, digits = 1) => value.toLocaleString(locale, { maximumFractionDigits: digits });

export const percent = (share, digits = 0) =>
  share.toLocaleString(locale, { style: "percent", maximumFractionDigits: digits });

const MONTH = new Intl.DateTimeFormat(locale, { year: "numeric", month: "short", timeZone: "UTC" });
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
const MOMENT = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

/** A year, a month or a day, as precise as it was given. Anything else stays as it is. */
export function date(text) {
  const [day, hasDay] = /^\d{4}-\d\d(-\d\d)?(?=$|[T ])/.exec(text ?? "") ?? [];
  return Number.isNaN(Date.parse(day)) ? String(text ?? "") : (hasDay ? DAY : MONTH).format(new Date(day));
}

/** An instant, on the reader's clock. */
export const time = (text) => MOMENT.format(new Date(text));

const RELATIVE = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });

export function ago(text) {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(text)) / 60_000));
  if (minutes < 60) return minutes ? RELATIVE.format(-minutes, "minute") : RELATIVE.format(0, "second");
  return minutes < 24 * 60 ? RELATIVE.format(-Math.floor(minutes / 60), "hour") : time(text);
}

/** Such as 4:07 or 1:02:30. */
export const duration = (seconds) =>
  new Date(Math.round(seconds) * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, "");

export const shortened = (text, length) =>
  text.length > length + 1 ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
