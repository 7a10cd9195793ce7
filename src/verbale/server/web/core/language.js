// The English text is the key of its translation. Changing the language loads the page again.

import { prefer, preference } from "./preferences.js";

export const LANGUAGES = { en: "English", it: "Italiano" };

const spoken = [preference("language"), ...navigator.languages].filter((tag) => tag?.slice(0, 2) in LANGUAGES);
export const language = spoken[0]?.slice(0, 2) ?? "en";

/** The browser's own variety of the language, which decides how dates and numbers are written. */
export const locale = navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language;

const files = language === "en" ? [] : ["review/", "explore/", ""].map((folder) => `/web/${folder}${language}.json`);
const loaded = await Promise.all(files.map(async (file) => (await fetch(file)).json()));
const translations = new Map(loaded.flatMap(Object.entries));
const numbers = new Intl.NumberFormat(locale);

document.documentElement.lang = language;

/** `{name}` stands for a value. A `|` parts the singular from the plural, which `count` chooses between. */
export function t(text, values = {}) {
  const forms = (translations.get(text) ?? text).split("|");
  const form = "count" in values ? forms.at(values.count === 1 ? 0 : -1) : forms.join("|");
  return form.replace(/{(\w+)}/g, (whole, name) =>
    typeof values[name] === "number" ? numbers.format(values[name]) : (values[name] ?? whole),
  );
}

export function setLanguage(code) {
  prefer("language", code);
  location.reload();
}
