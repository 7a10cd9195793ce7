import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { setParams } from "../core/router.js";
import { IconButton } from "./buttons.js";
import { Card } from "./layout.js";

/** Each column has a `title`, a `cell` function of the row, and perhaps `numeric`, or `bare` to hide its title. */
export function Table({ label, columns, rows, rowKey }) {
  const kind = (column) => (column.numeric ? "numeric" : undefined);
  const heading = (column) =>
    html`<th scope="col" class=${kind(column)}><span class=${column.bare ? "unseen" : ""}>${column.title}</span></th>`;
  const cells = (row, place) =>
    columns.map((column) => html`<td class=${kind(column)}>${column.cell(row, place)}</td>`);
  return html`
    <div class="table" role="group" aria-label=${label} tabindex="0">
      <table>
        <thead>
          <tr>${columns.map(heading)}</tr>
        </thead>
        <tbody>
          ${rows.map((row, place) => html`<tr key=${rowKey?.(row) ?? place}>${cells(row, place)}</tr>`)}
        </tbody>
      </table>
    </div>
  `;
}

/** It shows nothing where one page holds everything. */
export function Paging({ offset, limit, total, onChange }) {
  const start = Number(offset) || 0;
  if (!start && total <= limit) return null;
  const shown = { first: Math.min(start + 1, total), last: Math.min(start + limit, total), total };
  const [previous, next] = [Math.max(0, start - limit), start + limit];
  return html`
    <div class="paging">
      <span class="muted">${limit > 1 ? t("{first}–{last} of {total}", shown) : t("{first} of {total}", shown)}</span>
      <${IconButton} icon="left" label=${t("Previous page")} disabled=${!start} onClick=${() => onChange(previous)} />
      <${IconButton} icon="right" label=${t("Next page")} disabled=${next >= total} onClick=${() => onChange(next)} />
    </div>
  `;
}

/** A page of a listing of the API, whose `offset` is kept in the address. */
export const PagedTable = ({ listing: { items, total, offset }, limit, ...table }) => html`
  <${Card} flush>
    <${Table} rows=${items} ...${table} />
    <${Paging} ...${{ offset, limit, total }} onChange=${(next) => setParams({ offset: next })} />
  <//>
`;
