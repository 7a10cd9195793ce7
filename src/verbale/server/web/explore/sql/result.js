import { number } from "../../core/format.js";
import { html, useMemo } from "../../core/html.js";
import { t } from "../../core/language.js";
import { setParams } from "../../core/router.js";
import { Card, Tabs } from "../../ui/index.js";
import { Bars } from "../charts/bars.js";
import { Columns } from "../charts/columns.js";
import { WorldMap } from "../charts/map.js";
import { isNumeric, Rows, textOf } from "../shared/rows.js";

const TITLES = { table: t("Table"), chart: t("Chart"), map: t("Map") };
const [MOST_BARS, MOST_PLACES] = [200, 2_000];

/** A bar for each row, named by the first column, and measured by the last that has numbers and none below zero. */
function barsOf(columns, rows) {
  const [latitude, longitude] = ["latitude", "longitude"].map((name) => columns.indexOf(name));
  const isMeasure = (_, place) =>
    place > 0 &&
    ![latitude, longitude].includes(place) &&
    isNumeric(rows, place) &&
    !rows.some((row) => row[place] < 0);
  const measured = columns.findLastIndex(isMeasure);
  const bars = rows.map((row) => {
    const [label, value] = [row[0] === null ? "NULL" : textOf(row[0]), row[measured] ?? null];
    const text = value === null ? label : `${label}: ${number(value, 2)}`;
    return {
      label,
      value,
      text,
      faint: row[0] === null && "unknown",
      latitude: row[latitude],
      longitude: row[longitude],
    };
  });
  return { measure: columns[measured], bars };
}

/** The rows of a query, and a chart or a map of them where they allow one. */
export function Result({ columns, rows, view: wanted }) {
  const { measure, bars } = useMemo(() => barsOf(columns, rows), [rows]);
  const places = useMemo(() => bars.filter((bar) => [bar.latitude, bar.longitude].every(Number.isFinite)), [bars]);
  const isDated = bars.every((bar) => bar.faint || /^\d{4}(-\d\d){0,2}$/.test(bar.label));
  const views = {
    table: html`<${Rows} columns=${columns} rows=${rows} />`,
    chart:
      measure &&
      bars.length <= MOST_BARS &&
      html`<div class="stack inset">
        <p class="muted small">${measure}</p>
        <${isDated ? Columns : Bars} label=${measure} bars=${bars} />
      </div>`,
    map: places.length > 0 && places.length <= MOST_PLACES && html`<${WorldMap} label=${t("Map")} places=${places} />`,
  };
  const offered = Object.entries(TITLES).filter(([name]) => views[name]);
  const view = views[wanted] ? wanted : "table";
  const show = (name) => setParams({ view: name });
  const tabs = html`<${Tabs} label=${t("View")} value=${view} options=${offered} onChange=${show} />`;
  const title = t("{count} row|{count} rows", { count: rows.length });
  return html`<${Card} flush title=${title} actions=${offered.length > 1 && tabs}>${views[view]}<//>`;
}
