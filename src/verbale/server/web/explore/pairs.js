// The queue of incidents that may be one.

import { html } from "../core/html.js";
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
  const sides = ({ one, other, beginnings }) =>
    [one, other].map((each, place) => {
      const names = Object.keys({ ...one.values, ...other.values });
      return html`<${Side} incident=${each} beginning=${beginnings[place]} names=${names} />`;
    });
  return html`
    <${Page} title=${t("Doubtful pairs")} subtitle=${t("Later runs keep to your answers, and learn from them.")}
      back=${back}>
      <${Queue} path="/incident-doubts" query=${{ incident }} reasonNames=${REASONS}
        question=${() => t("Are these the same incident?")} ...${{ sides, empty }} />
    <//>
  `;
}

function Side({ incident, beginning, names }) {
  const variables = useProject().schema?.events?.[incident.type]?.values ?? {};
  const value = (name) => html`
    <dt class="muted">${name}</dt>
    <dd>${valueText(name, { value: incident.values[name] }, variables[name]) ?? html`<${Unknown} />`}</dd>
  `;
  return html`
    <${Card} title=${html`<a href=${incidentHref(incident)}>${incident.title || incident.id}</a>`}>
      <p class="muted small">${aboutOf(incident)}</p>
      <p class="reading grow">${beginning}…</p>
      ${names.length > 0 && html`<dl class="facts">${names.map(value)}</dl>`}
    <//>
  `;
}
