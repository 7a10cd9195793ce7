// The queue of entities and mentions that may be another entity.

import { api, pathOf, paths } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { entityHref, href } from "../core/router.js";
import { Button, Card, Empty, Label, Loaded, Page } from "../ui/index.js";
import { Mentions, SETS } from "./entity/mentions.js";
import { REASONS } from "./entity/reasons.js";
import { dotted } from "./shared/excerpts.js";
import { Queue } from "./shared/queue.js";

const SHOWN = 3;

export default function Duplicates({ params: { base = "main", entity } }) {
  const back = { href: entity ? entityHref(base, entity) : href("entities", { base }), text: t("Entities") };
  const empty = html`
    <${Empty} icon="check" title=${t("Nothing is in doubt")}
      action=${html`<${Button} href=${href("entities", { base })}>${t("Entities")}<//>`}>
      ${t("When a run is not sure whether two names are one entity, it asks here.")}
    <//>
  `;
  return html`
    <${Page} title=${t("Likely duplicates")} subtitle=${t("Later runs keep to your answers, and learn from them.")}
      back=${back}>
      <${Queue} path="${paths.base(base)}/doubts" query=${{ entity }} reasonNames=${REASONS}
        ...${{ question, sides, empty }} />
    <//>
  `;
}

const question = ({ kind, mention, entity, candidate }) =>
  kind === "duplicate"
    ? t("Are {one} and {other} the same?", { one: entity.name, other: candidate.name })
    : t("Does “{text}” in this document mean {name}?", { text: mention.text, name: candidate.name });

const sides = ({ kind, mention, quote, entity, candidate }) => html`
  ${kind === "duplicate"
    ? html`<${Side} entity=${entity} />`
    : html`<${Card} flush title="“${mention.text}”">
        <${Mentions} mentions=${[{ ...mention, quote }]} type=${candidate.type} />
      <//>`}
  <${Side} entity=${candidate} />
`;

function Side({ entity }) {
  const mentions = useLoad(() => api.get(`${pathOf(entity.uri)}/mentions`, { set: SETS, limit: SHOWN }), [entity]);
  const title = html`<a href=${entityHref(entity.knowledge_base, entity.id)}>${entity.name}</a>`;
  const actions = html`
    ${entity.type && html`<${Label} name=${entity.type} />`}
    <span class="muted small">${t("{count} mention|{count} mentions", { count: entity.mentions })}</span>
  `;
  const about = dotted(entity.description, entity.aliases.join(", "));
  return html`
    <${Card} flush title=${title} actions=${actions}>
      ${about && html`<p class="muted inset">${about}</p>`}
      <${Loaded} state=${mentions}>${({ items }) => html`<${Mentions} mentions=${items} type=${entity.type} />`}<//>
    <//>
  `;
}
