import { html, useLayoutEffect, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { documentHref, entityHref, href } from "../../core/router.js";
import { Paging, Table } from "../../ui/index.js";

const LONGEST = 300; // characters of a cell

export const Unknown = () => html`<span class="muted unknown">${t("unknown")}</span>`;

/** A table whose rows are all at hand, a page at a time. */
export function PagedTable({ rows, limit = 50, ...rest }) {
  const [offset, setOffset] = useState(0);
  useLayoutEffect(() => setOffset(0), [rows]);
  return html`
    <${Table} rows=${rows.slice(offset, offset + limit)} ...${rest} />
    <${Paging} offset=${offset} limit=${limit} total=${rows.length} onChange=${setOffset} />
  `;
}

export const isNumeric = (rows, place) =>
  rows.some((row) => typeof row[place] === "number") &&
  rows.every((row) => row[place] === null || typeof row[place] === "number");

export function textOf(value) {
  const text = typeof value === "object" ? JSON.stringify(value) : String(value);
  return text.length > LONGEST ? `${[...text.slice(0, 2 * LONGEST)].slice(0, LONGEST).join("")}…` : text;
}

const LINKS = {
  document: ({ collection, document, start, end }) => documentHref({ collection, id: document, start, end }),
  entity: ({ knowledge_base: base, entity }) => entityHref(base, entity),
  incident: ({ incident }) => href("incident", { id: incident }),
};

/** The result of a query. The cells of columns named `document`, `entity` and `incident` open what they name. */
export function Rows({ columns, rows, limit }) {
  const named = (row) => Object.fromEntries(columns.map((name, place) => [name, row[place]]));
  const cell = (place) => (row) => {
    if (row[place] === null) return html`<span class="muted unknown">NULL</span>`;
    const link = Object.hasOwn(LINKS, columns[place]) && LINKS[columns[place]](named(row));
    return link ? html`<a href=${link}>${textOf(row[place])}</a>` : textOf(row[place]);
  };
  const described = columns.map((title, place) => ({ title, cell: cell(place), numeric: isNumeric(rows, place) }));
  return html`<${PagedTable} label=${t("Rows")} columns=${described} rows=${rows} limit=${limit} />`;
}
