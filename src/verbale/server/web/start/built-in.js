// Choosing among the schemas that come with Verbale.

import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { Badge, Loaded } from "../ui/index.js";

const ABOUT = {
  entities: [t("Names"), t("People, places, organisations, dates and sums")],
  incident: [t("Attacks"), t("When and where, who, with what, and how many were hurt")],
  judgment: [t("Judgments"), t("Parties, courts, laws and the sections of a ruling")],
  pharma: [t("Medicines"), t("Drugs, doses and conditions in leaflets")],
  theft: [t("Thefts"), t("Thieves, victims, stolen goods and places in Italian news")],
};

/** `onPick` gets the name and the schema. */
export function BuiltIn({ onPick }) {
  const state = useLoad(() => Promise.all([api.get("/built-in-schemas"), api.get("/built-in-schemas/ready")]), []);
  function choices([schemas, ready]) {
    const choice = ([name, schema]) => html`
      <button type="button" class="template" onClick=${() => onPick(name, schema)}>
        <strong>${ABOUT[name]?.[0] ?? name}</strong>
        <span class="muted small grow">${ABOUT[name]?.[1]}</span>
        <${Badge} tone=${ready.includes(name) && "good"}>
          ${ready.includes(name) ? t("Works at once") : t("Learns from examples")}
        <//>
      </button>
    `;
    return html`<div class="grid" style=${{ "--column": "10rem" }}>${Object.entries(schemas).map(choice)}</div>`;
  }
  return html`<${Loaded} state=${state}>${choices}<//>`;
}
