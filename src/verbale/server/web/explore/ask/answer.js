// An answer, with what lets a reader check it.

import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { documentHref } from "../../core/router.js";
import { Badge, Button, Icon } from "../../ui/index.js";
import { Cited, Excerpt } from "../shared/excerpts.js";
import { Rows } from "../shared/rows.js";

const [ANSWERS, EVIDENCE, ROWS] = [20, 3, 5]; // that are shown until all are asked for

const METHODS = {
  facts: t("From facts"),
  query: t("Computed"),
  passages: t("These passages fit best. Check that the marked words answer the question."),
  llm: t("Written by a language model; the quotes are checked"),
  unconstrained: t("Written by a language model, and not checked"),
};

function Shortened({ items, most, children: draw, ...rest }) {
  const [isWhole, setWhole] = useState(false);
  const hidden = isWhole ? 0 : Math.max(0, items.length - most);
  return html`
    <ul ...${rest}>${items.slice(0, items.length - hidden).map(draw)}</ul>
    ${hidden > 0 &&
    html`<div>
      <${Button} small kind="quiet" icon="down" onClick=${() => setWhole(true)}>
        ${t("and {count} more", { count: hidden })}
      <//>
    </div>`}
  `;
}

function Evidence({ evidence }) {
  const { text, subject, relation, object, file, line, document, title, start = 0, end, quote, passage } = evidence;
  const fact = relation && html`<span class="fact">${subject} <span class="muted">${relation}</span> ${object}</span>`;
  if (!document) {
    const origin = file && t("{file}, line {line}", { file, line });
    return html`
      <li class="cited">
        <div class="row"><span class="grow">${fact || text}</span><span class="muted small">${origin}</span></div>
      </li>
    `;
  }
  const span = { text: quote ?? text, start, end };
  const highlights = end === undefined ? [] : [span];
  const quoted = { snippet: { start: 0, ...(passage ?? span) }, highlights, continues: !passage };
  return html`
    <${Cited} place=${evidence} title=${title} href=${documentHref({ ...evidence, id: document })}>
      ${fact} ${(quote || !fact) && html`<${Excerpt} place=${evidence} quote=${quoted} />`}
    <//>
  `;
}

export function Answer({ answer: { answers, evidence, method, reason, query, columns, rows, rewritten } }) {
  const said = answers.length
    ? html`<${Shortened} class="plain answers" aria-label=${t("Answers")} items=${answers} most=${ANSWERS}>
        ${(text) => html`<li>${text}</li>`}
      <//>`
    : html`<p class="answers"><${Icon} name="question" /> ${t("I don't know.")}</p>`;
  return html`
    ${rewritten && html`<p class="muted small">${t("Understood as: {question}", { question: rewritten })}</p>`}
    ${!(method === "passages" && answers.length) && said} ${reason && html`<p class="muted">${reason}</p>`}
    ${answers.length > 0 &&
      method &&
    html`<div><${Badge} tone=${method === "unconstrained" ? "warn" : "accent"}>${METHODS[method]}<//></div>`}
    ${query && html`<pre class="computed">${query}</pre>`}
    ${rows.length > 0 && html`<div class="card flush"><${Rows} columns=${columns} rows=${rows} limit=${ROWS} /></div>`}
    ${evidence.length > 0 &&
    html`<${Shortened} class="plain card flush" aria-label=${t("Evidence")} items=${evidence} most=${EVIDENCE}>
      ${(each) => html`<${Evidence} evidence=${each} />`}
    <//>`}
  `;
}
