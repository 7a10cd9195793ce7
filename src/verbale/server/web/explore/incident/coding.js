// The coding form: for each variable, the value that was picked and every claim with its quotes.

import { classes, html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Badge, Button, Card, IconButton, Label } from "../../ui/index.js";
import { Unknown } from "../shared/rows.js";
import { RULES, valueText } from "./wording.js";

const SOURCES = 2; // of a claim, until all are asked for

const sourceName = ({ collection, document }) => (collection === "main" ? document : `${collection}/${document}`);

/** `edits` has `choose(name, claim)`, `enter(name)` and `reset(name)`, where the person may edit. */
export function CodingForm({ incident, variables, edits, onQuote }) {
  const names = Object.keys({ ...variables, ...incident.coded });
  const variable = (name) => html`
    <${Variable} key=${name} name=${name} variable=${variables[name]} coded=${incident.coded[name] ?? { claims: [] }}
      ...${{ edits, onQuote }} members=${incident.members} />
  `;
  const none = html`<p class="muted inset">${t("The schema gives this type of event no values to code.")}</p>`;
  return html`<${Card} flush class="coding" title=${t("Values")}>${names.length ? names.map(variable) : none}<//>`;
}

function Variable({ name, variable, coded, members, edits, onQuote }) {
  const { overruling, conflict, claims, rule } = coded;
  const picked = valueText(name, coded, variable);
  const claim = (each) => {
    const text = valueText(name, each, variable);
    const onChoose = edits && text !== picked && (() => edits.choose(name, each));
    const [isPicked, isOnly] = [text === picked, text === picked && claims.length === 1];
    return html`<${Claim} claim=${each} ...${{ text, isPicked, isOnly, members, onChoose, onQuote }} />`;
  };
  const how = overruling
    ? [t("Set by {person}", { person: overruling.by }), overruling.reason].filter(Boolean).join(": ")
    : claims.length > 1 && t("Picked as {rule}", { rule: RULES[rule] ?? rule });
  return html`
    <section class=${classes("variable", conflict && !overruling && "conflict")} aria-label=${name}>
      <div class="row">
        <h3 title=${variable?.definition}><${Label} name=${name} /></h3>
        <strong class="grow">${picked ?? html`<${Unknown} />`}</strong>
        ${conflict &&
        html`<${Badge} tone=${overruling ? "good" : "warn"}>${overruling ? t("settled") : t("conflict")}<//>`}
        ${edits &&
          overruling &&
        html`<${IconButton} small icon="undo" label=${t("Let the rule pick {name}", { name })}
          onClick=${() => edits.reset(name)} />`}
        ${edits &&
        html`<${IconButton} small icon="edit" data-row label=${t("Enter a value for {name}", { name })}
          onClick=${() => edits.enter(name)} />`}
      </div>
      ${how && html`<p class="muted small">${how}</p>`}
      ${claims.length > 0 && html`<ul class="plain">${claims.map(claim)}</ul>`}
    </section>
  `;
}

function Claim({ claim: { sources, reports }, text, isPicked, isOnly, members, onChoose, onQuote }) {
  const [isWhole, setWhole] = useState(false);
  function quote(source) {
    const member = members.find((each) => sourceName(each) === source.document && each.event === source.event);
    const [spans, name] = [source.quotes ?? [], member?.title || member?.document];
    return html`
      <button type="button" class="source small" title=${name} onClick=${() => onQuote(member, spans[0])}>
        ${spans.length > 0 && html`<q>${spans.map((span) => span.text).join(" … ")}</q>`}
        <span class="muted">${name}</span>
      </button>
    `;
  }
  const hidden = isWhole || sources.length <= SOURCES + 1 ? 0 : sources.length - SOURCES;
  return html`
    <li class=${classes("claim", !isOnly && "rival", isPicked && "picked")}>
      ${!isOnly &&
      html`<div class="row">
        <span>${text}</span>
        <span class="grow muted small">${t("{count} report|{count} reports", { count: reports })}</span>
        ${onChoose &&
        html`<${Button} small aria-label=${t("Use {value}", { value: text })} onClick=${onChoose}>${t("Use")}<//>`}
      </div>`}
      ${sources.slice(0, sources.length - hidden).map(quote)}
      ${hidden > 0 &&
      html`<button type="button" class="source small muted" onClick=${() => setWhole(true)}>
        ${t("and {count} more", { count: hidden })}
      </button>`}
    </li>
  `;
}
