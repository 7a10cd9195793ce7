// A tally as a chart, a table or a map.

import { number } from "../../core/format.js";
import { html, useMemo } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Empty, Notice } from "../../ui/index.js";
import { Bars } from "../charts/bars.js";
import { Columns } from "../charts/columns.js";
import { WorldMap } from "../charts/map.js";
import { Legend } from "../charts/scales.js";
import { PagedTable, Unknown } from "../shared/rows.js";
import { stepped, titleOf } from "./fields.js";
import { MOST_COLUMNS } from "./plot.js";

const MOST_BARS = 25;

export function Chart({ tally, plot: { bars, series }, label }) {
  const isDated = Boolean(stepped(tally.by)[1]);
  const known = bars.filter((bar) => !bar.faint); // the unknown stand above the chart
  const shown = known.slice(0, isDated ? MOST_COLUMNS : MOST_BARS);
  const left = tally.omitted + known.length - shown.length;
  if (!shown.length) return html`<${Empty} icon="chart" title=${t("It is unknown for all of them")} />`;
  return html`
    <div class="stack inset">
      ${series.length > 0 && html`<${Legend} series=${series} />`}
      <${isDated ? Columns : Bars} label=${label} bars=${shown} />
      ${left > 0 &&
      html`<p class="muted small">
        ${t("{count} more value is not drawn.|{count} more values are not drawn.", { count: left })}
      </p>`}
    </div>
  `;
}

function figure({ value, href, text }) {
  const shown = value === null ? html`<${Unknown} />` : number(value, 2);
  return href
    ? html`<a href=${href} aria-label=${text} data-row>${shown}</a>`
    : html`<span class="muted">${shown}</span>`;
}

export function Figures({ tally, plot: { bars, series }, label, measure, isSum }) {
  const known = (bar) => t("{known} of {count}", { known: bar.known ?? 0, count: bar.count });
  const columns = [
    { title: titleOf(tally.by), cell: (bar) => (bar.faint ? html`<${Unknown} />` : bar.label) },
    ...series.map((each, place) => ({ title: each.label, cell: (bar) => figure(bar.parts[place]), numeric: true })),
    { title: measure, cell: figure, numeric: true },
    ...(isSum ? [{ title: t("Known in"), cell: known, numeric: true }] : []),
  ];
  return html`
    <${PagedTable} label=${label} columns=${columns} rows=${bars} />
    ${tally.omitted > 0 &&
    html`<p class="muted small inset">
      ${t("The export has {count} more value.|The export has {count} more values.", { count: tally.omitted })}
    </p>`}
  `;
}

export function Places({ tally, plot: { bars }, label, isByName }) {
  const places = useMemo(() => bars.filter((bar) => bar.latitude !== null), [bars]);
  const missing = bars.filter((bar) => bar.latitude === null && !bar.faint);
  if (!places.length) return html`<${Empty} icon="place" title=${t("None of these values is a known place")} />`;
  const link = (bar) => html`<a href=${bar.href}>${bar.text}</a>`;
  return html`
    <${WorldMap} label=${label} places=${places} />
    <div class="stack inset small">
      ${isByName && html`<${Notice}>${t("These are placed by their names alone, so a namesake may be chosen.")}<//>`}
      ${missing.length + tally.omitted > 0 &&
      html`<p class="row">
        <span class="muted">${t("{count} not on the map:", { count: missing.length + tally.omitted })}</span>
        ${missing.slice(0, 8).map(link)} ${missing.length + tally.omitted > 8 && "…"}
      </p>`}
      <p class="muted">${t("Places from GeoNames, CC BY 4.0. Outlines from Natural Earth.")}</p>
    </div>
  `;
}
