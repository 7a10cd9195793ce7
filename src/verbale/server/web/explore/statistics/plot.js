// From a tally to the bars of a chart.

import { number } from "../../core/format.js";
import { t } from "../../core/language.js";
import { nextPeriod } from "../../ui/histogram.js";
import { MOST_SERIES } from "../charts/scales.js";
import { labelOf, stepped } from "./fields.js";

export const MOST_COLUMNS = 400;

/** With the periods that have no record, so that time runs evenly; unless those are too many. */
function evenly(groups) {
  const dated = groups.filter((group) => group.value !== null);
  if (!dated.length || dated.some((group) => Number.isNaN(Date.parse(group.value)))) return groups;
  const [known, periods] = [new Map(dated.map((group) => [group.value, group])), [dated[0].value]];
  while (periods.at(-1) < dated.at(-1).value && periods.length <= MOST_COLUMNS)
    periods.push(nextPeriod(periods.at(-1)));
  if (periods.length > MOST_COLUMNS) return groups;
  const filled = periods.map((value) => known.get(value) ?? { value, count: 0, sum: 0, shares: [] });
  return [...filled, ...groups.slice(dated.length)];
}

/** The largest values of the field that splits, each with a colour; then the rest as one, and the unknown. */
function seriesOf({ groups, split }) {
  const shares = [
    ...Map.groupBy(
      groups.flatMap((group) => group.shares),
      (share) => share.value,
    ).values(),
  ];
  const size = (same) => same.reduce((sum, share) => sum + share.count, 0);
  const known = shares.filter(([share]) => share.value !== null).sort((one, other) => size(other) - size(one));
  const own = ([share], place) => ({ label: labelOf(split, share), values: [share.value], place });
  const rest = known.slice(MOST_SERIES).map(([share]) => share.value);
  return [
    ...known.slice(0, MOST_SERIES).map(own),
    ...(rest.length ? [{ label: t("others"), values: rest, faint: "rest" }] : []),
    ...(known.length < shares.length ? [{ label: t("unknown"), values: [null], faint: "unknown" }] : []),
  ];
}

/** `hrefOf` gives the address of the records that pass some filters. With `isSum`, a bar shows a sum, not a count. */
export function plotOf(tally, { hrefOf, isSum }) {
  const series = seriesOf(tally);
  function measured(label, figures, where) {
    const values = figures.map((figure) => (isSum ? figure.sum : figure.count)).filter((value) => value !== null);
    const value = figures.length && !values.length ? null : values.reduce((sum, each) => sum + each, 0);
    const text = `${label}: ${value === null ? t("unknown") : number(value, 2)}`;
    return { value, text, href: figures.some((figure) => figure.count) ? hrefOf(where) : undefined };
  }
  function bar(group) {
    const [label, where] = [labelOf(tally.by, group), { [tally.by]: [group.value] }];
    function part(each) {
      const shares = group.shares.filter((share) => each.values.includes(share.value));
      return { ...each, ...measured(`${label}, ${each.label}`, shares, { ...where, [tally.split]: each.values }) };
    }
    const look = { label, faint: group.value === null && "unknown", parts: tally.split ? series.map(part) : undefined };
    return { ...group, ...look, ...measured(label, [group], where) };
  }
  return { series, bars: (stepped(tally.by)[1] ? evenly(tally.groups) : tally.groups).map(bar) };
}
