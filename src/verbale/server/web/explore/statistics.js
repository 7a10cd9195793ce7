// Counts by any field. The address holds the question, and `open` the filters of the number whose records are shown.

import { api } from "../core/api.js";
import { number, percent } from "../core/format.js";
import { html, useMemo } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { go, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Card, Empty, Loaded, Page, Stat, Tabs } from "../ui/index.js";
import { Download } from "./shared/download.js";
import { dotted } from "./shared/excerpts.js";
import { WALKING } from "./shared/walking.js";
import { Controls } from "./statistics/controls.js";
import { labelOf, nameOf, stepped, UNITS } from "./statistics/fields.js";
import { Filters } from "./statistics/filtering.js";
import { plotOf } from "./statistics/plot.js";
import { selectionOf } from "./statistics/query.js";
import { Records } from "./statistics/records.js";
import { Chart, Figures, Places } from "./statistics/results.js";

const VIEWS = { chart: [t("Chart"), Chart], table: [t("Table"), Figures], map: [t("Map"), Places] };
const ALL_VALUES = 100_000;

export default function Statistics({ params: { open, ...params } }) {
  const hasEvents = Object.keys(useProject().schema?.events ?? {}).length > 0;
  const of = params.of in UNITS ? params.of : hasEvents ? "events" : "documents";
  const { by = "date", split, sum, currency, since, until } = params;
  const selection = selectionOf(of, params);
  const question = { ...selection, by, split, sum, currency, locate: params.view === "map" };
  const fields = useLoad(() => api.get("/statistics/fields", { of }), [of]);
  const state = useLoad(
    async () => ({ question, tally: await api.post("/statistics", question) }),
    [JSON.stringify(question)],
  );
  useShortcuts(t("Statistics"), WALKING);

  const limit = question.locate ? undefined : ALL_VALUES;
  const actions = html`
    <${Tabs} label=${t("What to count")} value=${of} options=${Object.entries(UNITS)}
      onChange=${(unit) => go("statistics", { of: unit, since, until })} />
    <${Button} href=${href("sql")}>SQL<//>
    <${Download} save=${(file) => api.download("/statistics/download", { body: { ...question, limit, ...file } })} />
  `;
  const kind = fields.data?.find((field) => field.name === stepped(by)[0])?.kind;
  const results = (answer) => html`<${Results} kind=${kind} params=${{ ...params, of }} ...${answer} />`;
  return html`
    <${Page} title=${t("Statistics")} actions=${actions}>
      ${fields.data &&
      html`<${Card}>
        <${Controls} fields=${fields.data} question=${question} tally=${state.data?.tally} />
        <${Filters} fields=${fields.data} selection=${selection} />
      <//>`}
      <${Loaded} state=${state}>${results}<//>
      ${open && html`<${Opened} open=${open} selection=${selection} tally=${state.data?.tally} />`}
    <//>
  `;
}

function Results({ question: { of, sum }, tally, kind, params }) {
  const hrefOf = (where) => href("statistics", { ...params, open: JSON.stringify(where) });
  const plot = useMemo(() => plotOf(tally, { hrefOf, isSum: Boolean(sum) }), [tally, JSON.stringify(params)]);
  if (!tally.total.count) {
    return html`<${Empty} icon="chart" title=${t("Nothing to count")}>
      ${t("Loosen the filters, or add documents and run the project on the Start page.")}
    <//>`;
  }
  const views = ["chart", "table", ...(["place", "text", "entity"].includes(kind) ? ["map"] : [])];
  const view = views.includes(params.view) ? params.view : "chart";
  const measure = sum ? dotted(t("Sum of {name}", { name: nameOf(sum) }), tally.currency) : UNITS[of];
  const label = t("{measure} by {field}", { measure, field: nameOf(tally.by) });
  const tabs = html`<${Tabs} label=${t("View")} value=${view} options=${views.map((name) => [name, VIEWS[name][0]])}
    onChange=${(name) => setParams({ view: name })} />`;
  return html`
    <${Card} flush title=${label} actions=${tabs}>
      <${Totals} measure=${sum && measure} ...${{ of, tally, hrefOf }} />
      <${VIEWS[view][1]} isSum=${Boolean(sum)} isByName=${kind !== "place"} ...${{ tally, plot, label, measure }} />
    <//>
  `;
}

function Totals({ of, tally: { total, groups, by }, measure, hrefOf }) {
  const unknown = groups.find((group) => group.value === null)?.count;
  return html`
    <div class="row totals">
      <${Stat} label=${UNITS[of]} value=${number(total.count)} href=${hrefOf({})} />
      ${measure &&
      html`<${Stat} label=${measure} value=${total.sum === null ? t("unknown") : number(total.sum, 2)}
        hint=${t("known in {known} of {count}", total)} href=${hrefOf({})} />`}
      ${unknown &&
      html`<${Stat} label=${t("With unknown {field}", { field: nameOf(by) })} value=${number(unknown)}
        hint=${percent(unknown / total.count, 1)} href=${hrefOf({ [by]: [null] })} />`}
    </div>
  `;
}

function Opened({ open, selection, tally }) {
  const where = JSON.parse(open);
  const groups = tally?.groups.flatMap((group) => [group, ...group.shares]) ?? [];
  const named = (field) => (value) => labelOf(field, groups.find((group) => group.value === value) ?? { value });
  const filters = Object.entries(where).map(([field, values]) => values.slice(0, 5).map(named(field)).join(", "));
  return html`
    <${Records} key=${open} title=${dotted(UNITS[selection.of], ...filters)} onClose=${() => setParams({ open: null })}
      selection=${{ ...selection, also: where }} />
  `;
}
