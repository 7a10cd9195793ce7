// The filters that are in force, and choosing another from the values that a field has.

import { api } from "../../core/api.js";
import { number } from "../../core/format.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useLoad } from "../../core/loading.js";
import { setParams } from "../../core/router.js";
import { useShortcuts } from "../../core/shortcuts.js";
import { Button, Checkbox, Dialog, Loaded, SearchBox, Select } from "../../ui/index.js";
import { labelOf, MODALITIES, titleOf } from "./fields.js";
import { filterParam } from "./query.js";

const [SHOWN, SEARCHED] = [50, 20_000]; // of the commonest values

const toggled = (values, value, isOn) => (isOn ? [...values, value] : values.filter((each) => each !== value));

export function Filters({ selection, fields }) {
  const [isAdding, setAdding] = useState(false);
  useShortcuts(t("Statistics"), { f: [t("Add a filter"), () => setAdding(true)] });
  const { modality, ...where } = selection.where;
  const chip = ([field, values]) => html`<${Chip} key=${field} of=${selection.of} ...${{ field, values }} />`;
  const choosable = fields.filter(({ name, kind }) => name !== "modality" && kind !== "date");
  return html`
    <div class="row">
      <${Button} small icon="filter" keys="f" onClick=${() => setAdding(true)}>${t("Add a filter")}<//>
      ${Object.entries(where).map(chip)}
      <span class="grow" />
      ${fields.some(({ name }) => name === "modality") && html`<${Modalities} chosen=${modality} />`}
    </div>
    ${isAdding &&
    html`<${FilterDialog} selection=${selection} fields=${choosable} onClose=${() => setAdding(false)} />`}
  `;
}

function Chip({ of, field, values }) {
  const byName = () => api.post("/statistics", { of, by: field, where: { [field]: values } });
  const named = useLoad(() => (field === "entity" ? byName() : null), [String(values)]);
  const label = (value) => labelOf(field, named.data?.groups.find((group) => group.value === value) ?? { value });
  return html`
    <${Button} small icon="close" class="chip" title=${t("Remove the filter")}
      onClick=${() => setParams(filterParam(field, null))}>
      <span>${titleOf(field)}: <strong>${values.map(label).join(", ")}</strong></span>
    <//>
  `;
}

function Modalities({ chosen = Object.keys(MODALITIES) }) {
  const box = ([name, text]) => html`
    <${Checkbox} label=${text} checked=${chosen.includes(name)} disabled=${String(chosen) === name}
      onChange=${(isOn) => setParams(filterParam("modality", toggled(chosen, name, isOn)))} />
  `;
  return html`
    <div class="row modalities" role="group" aria-label=${t("Include")}>
      <span class="muted">${t("Include")}</span>${Object.entries(MODALITIES).map(box)}
    </div>
  `;
}

function FilterDialog({ selection, fields, onClose }) {
  const [field, setField] = useState(fields[0].name);
  const [query, setQuery] = useState("");
  const [ticked, setTicked] = useState({});
  const { [field]: inForce = [], ...where } = selection.where;
  const chosen = ticked[field] ?? inForce;
  const state = useLoad(() => api.post("/statistics", { ...selection, where, by: field, limit: SEARCHED }), [field]);

  function values({ by, groups }) {
    const isWanted = (group) => labelOf(by, group).toLowerCase().includes(query.toLowerCase());
    const box = (group) => html`
      <div class="option">
        <${Checkbox} label=${labelOf(by, group)} checked=${chosen.includes(group.value)} disabled=${by !== field}
          onChange=${(isOn) => setTicked({ ...ticked, [field]: toggled(chosen, group.value, isOn) })} />
        <span class="muted small">${number(group.count)}</span>
      </div>
    `;
    const found = groups.filter(isWanted).filter((group, place) => place < SHOWN || group.value === null);
    return html`<div class="options scrolling" role="group" aria-label=${t("Values")}>${found.map(box)}</div>`;
  }
  function apply() {
    setParams(filterParam(field, chosen));
    onClose();
  }
  return html`
    <${Dialog} title=${t("Add a filter")} submit=${t("Apply")} onSubmit=${apply} onClose=${onClose}>
      <${Select} label=${t("Field")} value=${field} options=${fields.map(({ name }) => [name, titleOf(name)])}
        onChange=${(name) => (setField(name), setQuery(""))} />
      <div><${SearchBox} label=${t("Find a value")} value=${query} onChange=${setQuery} /></div>
      <${Loaded} state=${state}>${values}<//>
    <//>
  `;
}
