// Counts by year, month or day. Periods with none keep their place, so that time runs evenly.

import { date } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";

const MOST_BARS = 62;
const [YEAR, MONTH, DAY] = ["2024", "2024-03", "2024-03-02"].map((example) => example.length);

export function nextPeriod(period) {
  const day = new Date(period);
  if (period.length === YEAR) day.setUTCFullYear(day.getUTCFullYear() + 1);
  else if (period.length === MONTH) day.setUTCMonth(day.getUTCMonth() + 1);
  else day.setUTCDate(day.getUTCDate() + 1);
  return day.toISOString().slice(0, period.length);
}

/** In the finest unit that all the bars have and that is not too crowded. Years too far apart are left as they are. */
function evenly(bars) {
  const dated = bars.filter((bar) => !Number.isNaN(Date.parse(bar.value)));
  let counts = new Map();
  for (const length of [DAY, MONTH, YEAR].filter((each) => dated.every((bar) => bar.value.length >= each))) {
    counts = new Map();
    for (const { value, count } of dated.toSorted((one, other) => one.value.localeCompare(other.value))) {
      counts.set(value.slice(0, length), (counts.get(value.slice(0, length)) ?? 0) + count);
    }
    const known = [...counts.keys()];
    const periods = known.slice(0, 1);
    while (periods.at(-1) < known.at(-1) && periods.length <= MOST_BARS) periods.push(nextPeriod(periods.at(-1)));
    if (periods.length <= MOST_BARS) return periods.map((value) => ({ value, count: counts.get(value) ?? 0 }));
  }
  return [...counts].map(([value, count]) => ({ value, count }));
}

/** `href` gives the address behind a bar. */
export function Histogram({ label, bars, href }) {
  const even = evenly(bars);
  if (!even.length) return null;
  const highest = Math.max(...even.map((bar) => bar.count));
  function column(bar) {
    if (!bar.count) return html`<span />`;
    const text = t("{period}: {count}", { period: date(bar.value), count: bar.count });
    const filling = html`<span style=${{ height: `${(100 * bar.count) / highest}%` }} />`;
    return html`<a href=${href?.(bar)} title=${text} aria-label=${href && text}>${filling}</a>`;
  }
  return html`
    <div class="histogram" role="group" aria-label=${label}>
      <div class="bars">${even.map(column)}</div>
      <div class="axis muted small">
        <span>${date(even[0].value)}</span>${even.length > 1 && html`<span>${date(even.at(-1).value)}</span>`}
      </div>
    </div>
  `;
}
