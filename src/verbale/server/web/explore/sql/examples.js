import { t } from "../../core/language.js";

const BY_YEAR = `SELECT substr(date, 1, 4) AS year, count(*) AS documents
FROM documents
GROUP BY 1
ORDER BY 1`;

const IN_ROLES = `SELECT role || ': ' || lower(text) AS words, count(*) AS times
FROM fillers
GROUP BY 1
ORDER BY 2 DESC
LIMIT 25`;

const UNCERTAIN = `SELECT collection, document, text, type, start, "end", score
FROM mentions
WHERE score IS NOT NULL
ORDER BY score
LIMIT 100`;

/** Each with its title. They run on any project. */
export const EXAMPLES = [
  [t("Documents by year"), BY_YEAR],
  [t("Commonest words in each role"), IN_ROLES],
  [t("Least certain mentions"), UNCERTAIN],
];
