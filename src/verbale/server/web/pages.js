// Every page. Each is the default export of FOLDER/NAME.js, and is styled by FOLDER/FOLDER.css.

import { t } from "./core/language.js";

/** The navigation, in groups. `key` follows `g` as a shortcut, and `also` names the pages that lie below this one. */
export const NAVIGATION = [
  [
    { name: "start", folder: "start", title: t("Start"), icon: "home", key: "h", also: ["failures", "aside"] },
    { name: "search", folder: "search", title: t("Search"), icon: "search", key: "s" },
    { name: "ask", folder: "explore", title: t("Ask"), icon: "question", key: "a" },
    { name: "chats", folder: "document", title: t("Chats"), icon: "chat", key: "c", also: ["chat"] },
  ],
  [
    { name: "review", folder: "review", title: t("Review"), icon: "check", key: "r", also: ["adjudication"] },
    { name: "quality", folder: "review", title: t("Quality"), icon: "gauge", key: "q" },
  ],
  [
    {
      name: "entities",
      folder: "explore",
      title: t("Entities"),
      icon: "person",
      key: "e",
      also: ["entity", "duplicates"],
    },
    {
      name: "incidents",
      folder: "explore",
      title: t("Incidents"),
      icon: "flag",
      key: "i",
      also: ["incident", "pairs"],
    },
    { name: "graph", folder: "explore", title: t("Graph"), icon: "graph", key: "g" },
    { name: "statistics", folder: "explore", title: t("Statistics"), icon: "chart", key: "t", also: ["sql"] },
  ],
  [
    { name: "schema", folder: "start", title: t("Schema"), icon: "tag", key: "m" },
    { name: "history", folder: "start", title: t("History"), icon: "history", key: "y" },
    { name: "export", folder: "start", title: t("Export"), icon: "download", key: "x" },
  ],
];

/** By a page's name, its folder and the entry of the navigation that it lies `under`. */
export const PAGES = new Map([
  ["document", { folder: "document", under: "search" }],
  ...NAVIGATION.flat().flatMap(({ name, folder, also = [] }) =>
    [name, ...also].map((each) => [each, { folder, under: name }]),
  ),
]);
