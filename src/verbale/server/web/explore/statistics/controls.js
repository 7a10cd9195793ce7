import { html } from "../../core/html.js";
import { t } from "../../core/language.js";
import { setParams } from "../../core/router.js";
import { Select } from "../../ui/index.js";
import { Period } from "../shared/filters.js";
import { nameOf, stepped, STEPS, titleOf } from "./fields.js";

/** What to count by, to split by and to add up, and in what period. */
export function Controls({ fields, question: { by, split, sum }, tally }) {
  const [name, step] = stepped(by);
  const options = (isFit) => fields.filter(isFit).map((field) => [field.name, titleOf(field.name)]);
  const summable = fields.filter(({ kind }) => ["integer", "money"].includes(kind));
  const sums = summable.map((field) => [field.name, t("Sum of {name}", { name: nameOf(field.name) })]);
  const countBy = (field) => setParams({ by: field, split: field === split ? null : split, view: null });
  return html`
    <div class="row controls">
      <${Select} label=${t("Count by")} value=${name} options=${options(() => true)} onChange=${countBy} />
      ${fields.find((field) => field.name === name)?.kind === "date" &&
      html`<${Select} label=${t("Step")} value=${step} options=${[["", t("Automatic")], ...Object.entries(STEPS)]}
        onChange=${(to) => setParams({ by: to ? `${name}:${to}` : name })} />`}
      <${Select} label=${t("Split by")} value=${split} onChange=${(field) => setParams({ split: field })}
        options=${[["", t("Nothing")], ...options((field) => !field.several && field.name !== name)]} />
      ${sums.length > 0 &&
      html`<${Select} label=${t("Measure")} value=${sum} options=${[["", t("How many")], ...sums]}
        onChange=${(field) => setParams({ sum: field, currency: null })} />`}
      ${tally?.currencies.length > 1 &&
      html`<${Select} label=${t("Currency")} value=${tally.currency} options=${tally.currencies}
        onChange=${(currency) => setParams({ currency })} />`}
      <span class="grow" />
      <${Period} />
    </div>
  `;
}
