import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Checkbox, Dialog, Input, Select } from "../../ui/index.js";
import { MODALITIES } from "../statistics/fields.js";
import { typedOf } from "./wording.js";

const HINTS = {
  integer: t("Such as 8, at least 8, or 5 to 7."),
  date: t("Such as 2024-03-02, 2024-03, or 2024-03-02/2024-03-04."),
  money: t("Such as 2500 EUR."),
};

/** `onSave` gets the value, which is null for unknown, and the reason. */
export function OverruleDialog({ name, variable = {}, coded = {}, busy, onSave, onClose }) {
  const [value, setValue] = useState(typedOf(coded));
  const [reason, setReason] = useState("");
  const save = () => onSave(value === "" || value?.length === 0 ? null : value, reason);
  return html`
    <${Dialog} title=${t("Enter a value for {name}", { name })} busy=${busy} onSubmit=${save} onClose=${onClose}>
      ${variable.definition && html`<p class="muted">${variable.definition}</p>`}
      <${ValueField} ...${{ name, variable, value }} onChange=${setValue} />
      <${Input} label=${t("Why")} value=${reason} onChange=${setReason} />
    <//>
  `;
}

function ValueField({ name, variable: { type, several, categories = {} }, value, onChange }) {
  const [names, field] = [Object.keys(categories), { label: t("Value"), value, onChange, autofocus: true }];
  if (name === "modality") {
    const options = Object.entries(MODALITIES).map(([own, text]) => [own === "happened" ? "" : own, text]);
    return html`<${Select} options=${options} ...${field} />`;
  }
  if (!names.length)
    return html`<${Input} hint="${HINTS[type] ?? ""} ${t("Leave it empty for unknown.")}" ...${field} />`;
  if (!several) return html`<${Select} options=${[["", t("unknown")], ...names]} ...${field} />`;
  const chosen = [value ?? []].flat();
  const box = (own) => html`
    <${Checkbox} label=${own} checked=${chosen.includes(own)}
      onChange=${(isOn) => onChange(names.filter((each) => (each === own ? isOn : chosen.includes(each))))} />
  `;
  return html`<div class="options" role="group" aria-label=${t("Value")}>${names.map(box)}</div>`;
}
