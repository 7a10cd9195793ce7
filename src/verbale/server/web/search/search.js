import { api } from "../core/api.js";
import { html, useEffect, useLayoutEffect, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { go, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Icon, Loaded, Page, SearchBox, Select } from "../ui/index.js";
import { Facets } from "./facets.js";
import { fieldName, toggle, valueName, whereOf } from "./filters.js";
import { Hits, LIMIT } from "./hits.js";

const FACET_LIMIT = 20;
const PAUSE_MILLISECONDS = 300;
const MODES = [
  ["", t("Words and meaning")],
  ["keyword", t("Words only")],
  ["semantic", t("Meaning only")],
];

/** A facet that is filtered by is counted without its own filter, so that further values can be chosen. */
async function search({ q: query, mode, chat, offset = 0, ...params }) {
  const where = whereOf(params);
  const ask = (more) => api.post("/search", { query, mode, chat, facet_limit: FACET_LIMIT, ...more });
  const others = Object.keys(where).filter((field) => !["date", "incident"].includes(field));
  const [results, ...wider] = await Promise.all([
    ask({ where, facets: true, offset: Number(offset), limit: LIMIT }),
    ...others.map((field) => ask({ where: { ...where, [field]: undefined }, facets: [field], limit: 1 })),
  ]);
  const labels = Object.values(results.facets).flat();
  return { ...results, labels, facets: Object.assign(results.facets, ...wider.map((each) => each.facets)) };
}

function focusHit(step) {
  const links = [...document.querySelectorAll(".hit h2 a")];
  links[Math.max(0, links.indexOf(document.activeElement) + step)]?.focus();
}

export default function Search({ params }) {
  const state = useLoad(() => search(params), [JSON.stringify(params)]);
  const [areFacetsOpen, setFacetsOpen] = useState(false);
  useShortcuts(t("Search"), {
    j: [t("Next result"), () => focusHit(1)],
    k: [t("Previous result"), () => focusHit(-1)],
  });
  useLayoutEffect(() => scrollTo(0, 0), [params.offset]);
  const where = whereOf(params);
  const content = (results) => html`
    <div class="results" data-facets=${areFacetsOpen}>
      <${Facets} ...${results} where=${where} />
      <${Hits} ...${results} params=${params} />
    </div>
  `;
  const { offset, mode, chat, ...filters } = params;
  const scope = chat ? { collection: params["f.collection"], document: chat } : filters;
  const asking = html`<${Button} icon="question" href=${href("ask", scope)}>${t("Ask about these results")}<//>`;
  return html`
    <${Page} title=${t("Search")} actions=${state.data?.total > 0 && asking}>
      <div class="row query">
        <${Query} query=${params.q ?? ""} />
        <${Select}
          bare
          label=${t("How to search")}
          options=${MODES}
          value=${mode}
          onChange=${(next) => setParams({ mode: next, offset: null })}
        />
        <${Button} icon="filter" aria-expanded=${areFacetsOpen} onClick=${() => setFacetsOpen(!areFacetsOpen)}>
          ${t("Filters")}
        <//>
      </div>
      <${Chosen} where=${where} params=${params} labels=${state.data?.labels ?? []} />
      <${Loaded} state=${state}>${content}<//>
    <//>
  `;
}

/** It searches when typing pauses. The down arrow goes on to the hits. */
function Query({ query }) {
  const [typed, setTyped] = useState(query);
  const submit = () => typed !== query && setParams({ q: typed, offset: null }, { replace: Boolean(query) });
  useLayoutEffect(() => setTyped(query), [query]);
  useLayoutEffect(() => void (query || document.querySelector(".query input").focus()), []);
  useEffect(() => {
    const timer = setTimeout(submit, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed, query]);
  function onKeyDown(event) {
    if (event.key === "Enter") submit();
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    focusHit(1);
  }
  const placeholder = t("Words, “a phrase”, +required, -excluded");
  return html`
    <${SearchBox} label=${t("Search")} value=${typed} onChange=${setTyped} ...${{ placeholder, onKeyDown }} />
  `;
}

function Chosen({ where, params, labels }) {
  const chip = (name, text, remove) => html`
    <button type="button" class="chip" title=${t("Remove this filter")} onClick=${remove}>
      <span>${name}: <strong>${text}</strong></span><${Icon} name="close" />
    </button>
  `;
  const named = (field, value) => valueName(field, labels.find((each) => each.value === value) ?? { value });
  const chips = Object.entries(where).flatMap(([field, values]) =>
    values.map((value) => chip(fieldName(field), named(field, value), () => toggle(field, value))),
  );
  if (params.chat) chips.push(chip(t("Chat"), params.chat, () => setParams({ chat: null, offset: null })));
  const clear = html`
    <${Button} kind="quiet" small onClick=${() => go("search", { q: params.q })}>${t("Clear all")}<//>
  `;
  return chips.length > 0 && html`<div class="row">${chips}${chips.length > 1 && clear}</div>`;
}
