// Entering a typed value of an event. The server reads what is typed, by the same rules as everywhere else.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { Button, Checkbox, Dialog, Input, Notice, Select } from "../ui/index.js";
import { setValue } from "./changes.js";
import { valueText } from "./marks.js";

const EXAMPLES = {
  integer: t("Such as 8, at least 8, or 5 to 7"),
  date: t("Such as 2024-03-02, 2024-03 or 2024"),
  money: t("Such as 2500 EUR"),
  place: t("Such as Carpi, or Paris, Texas"),
};

/** The words that are selected are its evidence. With none, it keeps the evidence that it had, unless told not to. */
export function ValueDialog({ editing: { layer, schema, selection, commit }, id, value: name, onClose }) {
  const event = layer.events.find((each) => each.id === id);
  const variable = schema?.events?.[event.type]?.values?.[name] ?? {};
  const [known, evidence] = [event.values?.[name], selection ? [selection] : (event.evidence?.[name] ?? [])];
  const quoted = variable.categories ? null : selection?.text;
  const [typed, setTyped] = useState(quoted ?? (known == null ? "" : valueText(known, event.details?.[name])));
  const [isCited, setCited] = useState(true);
  const [{ error, busy }, setOutcome] = useState({});

  function finish(entry) {
    onClose();
    commit(setValue(layer, id, name, entry));
  }
  async function onSubmit() {
    setOutcome({ busy: true });
    try {
      const entry = await api.post("/values", { type: event.type, name, typed });
      finish({ ...entry, evidence: isCited ? evidence : [] });
    } catch (error) {
      setOutcome({ error });
    }
  }
  const quotes = evidence.map((span) => `“${span.text}”`).join(", ");
  const citing = html`
    <${Checkbox} label=${t("Evidence: {quotes}", { quotes })} checked=${isCited} onChange=${setCited} />
  `;
  return html`
    <${Dialog} title=${name} ...${{ onClose, onSubmit, busy }}>
      ${variable.definition && html`<p class="muted">${variable.definition}</p>`}
      <${Entry} variable=${variable} value=${typed} onChange=${setTyped} />
      ${quotes ? citing : html`<p class="muted small">${t("To cite evidence, select the words first.")}</p>`}
      ${error && html`<${Notice} tone="bad">${error.message}<//>`}
      ${
        known != null &&
        html`<div><${Button} small icon="trash" onClick=${() => finish({})}>${t("Not stated")}<//></div>`
      }
    <//>
  `;
}

function Entry({ variable: { type, categories, several }, ...field }) {
  const [names, chosen] = [Object.keys(categories ?? {}), field.value.split("; ")];
  const toggle = (name) => (isOn) =>
    field.onChange(names.filter((each) => (each === name ? isOn : chosen.includes(each))).join("; "));
  const box = (name) => html`<${Checkbox} label=${name} checked=${chosen.includes(name)} onChange=${toggle(name)} />`;
  if (several) return html`<div class="grid" role="group" aria-label=${t("Value")}>${names.map(box)}</div>`;
  if (categories) return html`<${Select} label=${t("Value")} options=${["", ...names]} required ...${field} />`;
  return html`<${Input} label=${t("Value")} hint=${EXAMPLES[type]} required ...${field} />`;
}
