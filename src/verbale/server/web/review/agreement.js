// Agreement in the review queue: between two reviewers, and between the model and people.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { Card, Checkbox, Loaded, Table, Tabs } from "../ui/index.js";
import { FieldName, figure } from "./figures.js";

const SIDES = {
  prefilled: [t("Model and people"), t("Review some of a model’s suggestions to see which hold.")],
  blind: [t("Model and blind"), t("No document that a model has read was reviewed blind yet.")],
  people: [t("Two reviewers"), t("No document was reviewed by two people yet.")],
};

export function Agreement() {
  const [[between, setBetween], [meaning, setMeaning]] = [useState("prefilled"), useState(false)];
  const state = useLoad(() => api.get("/agreement", { between, meaning }), [between, meaning]);
  const options = Object.entries(SIDES).map(([name, [title]]) => [name, title]);
  const tabs = html`<${Tabs} label=${t("Between whom")} value=${between} options=${options} onChange=${setBetween} />`;
  const content = ({ pairs: [pair], categories }) => {
    if (!pair) return html`<p class="footnote muted">${SIDES[between][1]}</p>`;
    const count = pair.documents;
    const basis = t("F1 from 0 to 100, on {count} document.|F1 from 0 to 100, on the last {count} documents.", {
      count,
    });
    return html`
      <${Labels} ...${pair} />
      ${Object.keys(categories).length > 0 && html`<${Categories} categories=${categories} />`}
      <div class="footnote row">
        <p class="grow muted small">
          ${basis} ${t("Kappa is over words: 1 is full agreement, and 0 is chance.")}
        </p>
        <${Checkbox} label=${t("Match by meaning too")} checked=${meaning} onChange=${setMeaning} />
      </div>
    `;
  };
  return html`<${Card} title=${t("Agreement")} actions=${tabs} flush><${Loaded} state=${state}>${content}<//><//>`;
}

function Labels({ values, spans, values_by_label: byValue, spans_by_label: bySpan }) {
  const rows = [...Object.entries(byValue).map(([name, own]) => [name, own, bySpan[name]]), [null, values, spans]];
  const column = (title, read, digits) => ({
    title,
    numeric: true,
    cell: ([, ...own]) => figure(read(...own), digits),
  });
  const columns = [
    { title: t("Field"), cell: ([name]) => html`<${FieldName} name=${name} />` },
    column(t("Exact"), (own) => own?.exact),
    column(t("Normalised"), (own) => own?.normalised),
    column(t("By words"), (own) => own?.token_f1),
    ...(values?.embedding == null ? [] : [column(t("By meaning"), (own) => own?.embedding)]),
    column(t("Same span"), (_, own) => own?.f1),
    column(t("Kappa"), (_, own) => own?.kappa, 2),
  ];
  return html`<${Table} label=${t("Agreement")} ...${{ columns, rows }} />`;
}

function Categories({ categories }) {
  const columns = [
    { title: t("Category"), cell: ([name]) => html`<${FieldName} name=${name} />` },
    { title: t("Krippendorff’s alpha"), numeric: true, cell: ([, { alpha }]) => figure(alpha, 2) },
  ];
  return html`<${Table} label=${t("Category")} columns=${columns} rows=${Object.entries(categories)} />`;
}
