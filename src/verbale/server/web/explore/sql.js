// A box for read-only SQL, with the views beside it.

import { api } from "../core/api.js";
import { html, useLayoutEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Card, Loaded, Notice, Page, TextArea } from "../ui/index.js";
import { Download } from "./shared/download.js";
import { EXAMPLES } from "./sql/examples.js";
import { Result } from "./sql/result.js";

export default function Sql({ params: { q: query, view } }) {
  const [typed, setTyped] = useState(query ?? "");
  useLayoutEffect(() => setTyped(query ?? ""), [query]);
  const result = useLoad(() => (query ? api.post("/sql", { query }) : null), [query]);
  const views = useLoad(() => api.get("/sql/views"), []);
  const box = useRef();

  const run = (text = typed) => (text === query ? result.reload() : setParams({ q: text.trim() && text }));
  function insert(word) {
    const area = box.current.querySelector("textarea");
    area.setRangeText(word, area.selectionStart, area.selectionEnd, "end");
    area.focus();
    setTyped(area.value);
  }
  useShortcuts("SQL", { "mod+Enter": [t("Run the query"), run] });

  const example = ([title, text]) => html`<${Button} small kind="quiet" onClick=${() => run(text)}>${title}<//>`;
  const save = (file) => api.download("/sql/download", { body: { query, ...file } });
  const download = html`<${Download} save=${save} disabled=${!query} />`;
  return html`
    <${Page} wide title="SQL" subtitle=${t("One SELECT over the views. It can read, and never change anything.")}
      back=${{ href: href("statistics"), text: t("Statistics") }} actions=${download}>
      <div class="beside">
        <div class="stack" ref=${box}>
          <${TextArea} bare class="query mono" label=${t("Query")} rows="7" spellcheck=${false}
            placeholder="SELECT count(*) FROM documents" value=${typed} onChange=${setTyped} />
          <div class="row">
            <${Button} kind="primary" icon="play" keys="mod+Enter" busy=${query && result.loading}
              onClick=${() => run()}>
              ${t("Run the query")}
            <//>
            <span class="grow" />
            ${EXAMPLES.map(example)}
          </div>
          ${result.error && html`<${Notice} tone="bad">${result.error.message}<//>`}
          ${result.data && html`<${Result} view=${view} ...${result.data} />`}
        </div>
        <${Card} flush title=${t("Views")} class="views">
          <${Loaded} state=${views}>${(all) => all.map((each) => html`<${View} view=${each} insert=${insert} />`)}<//>
        <//>
      </div>
    <//>
  `;
}

const quoted = (name) => (name === "end" ? '"end"' : name);

function View({ view: { name, description, columns }, insert }) {
  const word = (text) => html`<button type="button" class="word mono" onClick=${() => insert(text)}>${text}</button>`;
  const column = ([own, about]) => html`<dt>${word(quoted(own))}</dt><dd class="muted">${about}</dd>`;
  return html`
    <details>
      <summary class="mono">${name}</summary>
      <div class="stack small" lang="en">
        <p>${word(name)} ${description}</p>
        <dl>${Object.entries(columns).map(column)}</dl>
      </div>
    </details>
  `;
}
