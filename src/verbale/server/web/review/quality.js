// What review has shown of the model and of the reviewers, the plan for it, and learning from it.

import { api } from "../core/api.js";
import { number } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { href } from "../core/router.js";
import { Button, Card, Loaded, Page, Stat, Table } from "../ui/index.js";
import { Agreement } from "./agreement.js";
import { FieldName, Meter, NONE, seconds, share } from "./figures.js";
import { Learning } from "./learning.js";
import { Plan } from "./plan.js";

export default function Quality() {
  const state = useLoad(() => api.get("/review/quality"), []);
  const actions = html`<${Button} icon="check" href=${href("review")}>${t("Go on reviewing")}<//>`;
  const content = (quality) => html`
    <${Totals} ...${quality} />
    <div class="quality">
      <div class="stack">
        <${Fields} ...${quality} />
        <${Agreement} />
        ${Object.keys(quality.reviewers).length > 0 && html`<${Reviewers} ...${quality} />`}
      </div>
      <div class="stack">
        <${Audits} ...${quality} />
        <${Learning} lesson=${quality.lesson} onLearned=${state.reload} />
        <${Plan} plan=${quality.plan} onSaved=${state.reload} />
      </div>
    </div>
  `;
  return html`<${Page} title=${t("Quality")} actions=${actions}><${Loaded} state=${state}>${content}<//><//>`;
}

function Totals({ reviewed, waiting, prefilled, blind }) {
  const both = (read, format) => ({
    value: format(read(prefilled)),
    hint: read(blind) != null && t("Blind: {figure}", { figure: format(read(blind)) }),
  });
  const unchanged = prefilled.reviews ? (100 * prefilled.unchanged) / prefilled.reviews : null;
  return html`
    <div class="grid">
      <${Stat}
        label=${t("Reviewed")}
        value=${number(reviewed)}
        hint=${t("{count} waiting|{count} waiting", { count: waiting.review + waiting.second })}
        href=${href("review")}
      />
      <${Stat} label=${t("Time per document")} ...${both((work) => work.seconds, seconds)} />
      <${Stat} label=${t("Suggestions kept")} ...${both((work) => work.overall.rate, share)} />
      <${Stat} label=${t("Accepted unchanged")} value=${share(unchanged)} />
      <${Stat} label=${t("To adjudicate")} value=${number(waiting.adjudication)} href=${href("adjudication")} />
    </div>
  `;
}

function Fields({ prefilled, blind }) {
  const rows = Object.entries(prefilled.fields);
  const figure = (title, read) => ({ title, numeric: true, cell: ([name, own]) => read(own, name) });
  const columns = [
    { title: t("Field"), cell: ([name]) => html`<${FieldName} name=${name} />` },
    figure(t("Suggested"), ({ suggested }) => number(suggested)),
    figure(t("Kept"), ({ rate }) => html`<${Meter} value=${rate} />`),
    ...(blind.reviews ? [figure(t("Found blind"), (_, name) => share(blind.fields[name]?.rate))] : []),
    figure(t("Missed"), ({ added }) => number(added)),
  ];
  const none = t("Review some of a model’s suggestions to see which hold.");
  const bias = t("If far more suggestions are kept than are found blind, reviewers trust them too much.");
  const table = html`
    <${Table} label=${t("Acceptance by field")} ...${{ columns, rows }} />
    ${blind.reviews > 0 && html`<p class="footnote muted small">${bias}</p>`}
  `;
  return html`
    <${Card} title=${t("Acceptance by field")} flush=${rows.length > 0}>
      ${rows.length ? table : html`<p class="muted">${none}</p>`}
    <//>
  `;
}

function Reviewers({ reviewers }) {
  const figure = (title, read) => ({ title, numeric: true, cell: ([, own]) => read(own) });
  const columns = [
    { title: t("Name"), cell: ([name]) => name },
    figure(t("Reviews"), ({ reviews }) => number(reviews)),
    figure(t("Time per document"), (own) => seconds(own.seconds)),
    figure(t("Suggestions kept"), ({ overall }) => share(overall.rate)),
  ];
  const [title, rows] = [t("Reviewers"), Object.entries(reviewers)];
  return html`<${Card} title=${title} flush><${Table} label=${title} ...${{ columns, rows }} /><//>`;
}

function Audits({ audits, plan }) {
  const rate = (label, own) => html`
    <div class="rate">
      <span class="grow">${label}</span>
      <strong>${own ? share(own.rate) : NONE}</strong>
      ${own && html`<span class="muted">${t("{low} to {high}", { low: share(own.low), high: share(own.high) })}</span>`}
      ${own && html`<${Interval} ...${own} />`}
    </div>
  `;
  const basis = (count) =>
    t("From {count} random document, with 95% intervals.|From {count} random documents, with 95% intervals.", {
      count,
    });
  const audit = ({ model, sample, documents, values }) => html`
    <div class="audit">
      <h3>${model}</h3>
      ${rate(t("Values wrong or missing"), values)} ${rate(t("Documents with an error"), documents)}
      <p class="muted small">${basis(sample)}</p>
    </div>
  `;
  const none =
    plan.audit || plan.order === "random"
      ? t("Some documents in the queue are drawn at random. Once they are reviewed, the rate shows here.")
      : t("Give the random audit a share in the plan, to measure it.");
  return html`
    <${Card} title=${t("The model’s error rate")}>
      ${audits.length ? audits.slice(0, 3).map(audit) : html`<p class="muted">${none}</p>`}
    <//>
  `;
}

const Interval = ({ rate, low, high }) => html`
  <span class="interval" aria-hidden="true">
    <span style=${{ left: `${low}%`, width: `${high - low}%` }} /><i style=${{ left: `${rate}%` }} />
  </span>
`;
