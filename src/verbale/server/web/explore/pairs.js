// The queue of incidents that may be one.

import { classes, html } from "../core/html.js";
import { t } from "../core/language.js";
import { useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { Button, Card, Empty, Page } from "../ui/index.js";
import { incidentHref } from "./incident/list.js";
import { aboutOf, REASONS, valueText } from "./incident/wording.js";
import { Queue } from "./shared/queue.js";
import { Unknown } from "./shared/rows.js";

export default function Pairs({ params: { incident } }) {
  const back = { href: incident ? incidentHref({ id: incident }) : href("incidents"), text: t("Incidents") };
  const empty = html`
    <${Empty} icon="check" title=${t("Nothing is in doubt")}
      action=${html`<${Button} href=${href("incidents")}>${t("Incidents")}<//>`}>
      ${t("When a run is not sure whether two incidents are one, it asks here.")}
    <//>
  `;
  return html`
    <${Page} title=${t("Doubtful pairs")} subtitle=${t("Later runs keep to your answers, and learn from them.")}
      back=${back}>
      <${Queue} path="/incident-doubts" query=${{ incident }} reasonNames=${REASONS}
        question=${() => t("Are these the same incident?")} ...${{ sides, empty }} />
    <//>
  `;
}

const sides = ({ one, other, beginnings }) => html`
  <${Side} incident=${one} rival=${other} beginning=${beginnings[0]} />
  <${Side} incident=${other} rival=${one} beginning=${beginnings[1]} />
`;

/** Values stand out where both incidents have one, and they differ. */
function Side({ incident, rival, beginning }) {
  const variables = useProject().schema?.events?.[incident.type]?.values ?? {};
  const names = Object.keys({ ...incident.values, ...rival.values }).sort();
  function value(name) {
    const [own, theirs] = [incident, rival].map(({ values }) =>
      valueText(name, { value: values[name] }, variables[name]),
    );
    return html`
      <dt class="muted">${name}</dt>
      <dd class=${classes(own && theirs && own !== theirs && "differs")}>${own ?? html`<${Unknown} />`}</dd>
    `;
  }
  return html`
    <${Card} title=${html`<a href=${incidentHref(incident)}>${incident.title || incident.id}</a>`}>
      <p class="muted small">${aboutOf(incident)}</p>
      <p class="reading grow">${beginning}…</p>
      ${names.length > 0 && html`<dl class="facts">${names.map(value)}</dl>`}
    <//>
  `;
}
