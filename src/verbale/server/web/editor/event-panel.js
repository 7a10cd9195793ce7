// The side panel's events, each with its roles, its typed values and its modality.

import { classes, html, useMemo } from "../core/html.js";
import { t } from "../core/language.js";
import { href } from "../core/router.js";
import { Badge, Button, Icon, IconButton, Label, Select, Some } from "../ui/index.js";
import { removeEvent, setModality } from "./changes.js";
import { startEvent } from "./commands.js";
import { MODALITIES, valueText } from "./marks.js";

export function EventPanel({ editing, document: record }) {
  const { layer, marks, canEdit, schema } = editing;
  const events = layer.events ?? [];
  const byEvent = useMemo(() => Map.groupBy(marks, (mark) => mark.id), [marks]);
  if (!events.length && !schema?.events) return null;
  const incidentOf = (event) => record.events?.find(({ id }) => id === event.id)?.incident ?? event.incident;
  const card = (event, place) => {
    const title = events.length > 1 ? `${place + 1}. ${event.type}` : event.type;
    const own = { event, title, marks: byEvent.get(event.id) ?? [], incident: incidentOf(event) };
    return html`<${EventCard} key=${event.id} editing=${editing} ...${own} />`;
  };
  const adding = html`
    <${Button} kind="quiet" small icon="plus" keys="e" onClick=${() => startEvent(editing)}>${t("Add an event")}<//>
  `;
  return html`
    <section>
      <header class="row"><h2 class="grow">${t("Events")}</h2>${canEdit && schema?.events && adding}</header>
      ${!events.length && html`<p class="muted">${t("No event is marked in this document.")}</p>`}
      <${Some} items=${events} first=${Math.max(10, events.indexOf(editing.event) + 1)}>${card}<//>
    </section>
  `;
}

/** Only the event in hand shows its empty roles and values. */
function EventCard({ editing, event, title, marks, incident }) {
  const { layer, canEdit, commit, schema, selection, collection } = editing;
  const isCurrent = event === editing.event;
  const kind = (isCurrent && canEdit && schema?.events?.[event.type]) || {};
  const namesOf = (group) => Object.keys({ ...kind[group], ...event[group] });
  const marked = (ofKind, label) => marks.filter((mark) => mark.kind === ofKind && mark.label === label);
  const line = (name, content) => html`<dt>${name}</dt><dd>${content}</dd>`;

  function role(name) {
    const fillers = [...Map.groupBy(marked("filler", name), (mark) => mark.filler).values()];
    const content = fillers.map((own) => html`<${Spans} editing=${editing} marks=${own} />`);
    return line(html`<${Label} name=${name} title=${kind.roles?.[name]?.definition} />`, content);
  }
  const value = (name) =>
    line(name, html`<${Value} ...${{ editing, event, name }} marks=${marked("evidence", name)} />`);
  const modality = html`
    <${Select}
      bare
      label=${t("Modality")}
      options=${Object.entries(MODALITIES)}
      value=${event.modality}
      onChange=${(chosen) => commit(setModality(layer, event.id, chosen, selection))}
    />
  `;
  const remove = () => commit(removeEvent(layer, event.id, marks));
  const trigger = marked("trigger", event.type);
  return html`
    <article class=${classes("event", isCurrent && layer.events.length > 1 && "current")}>
      <header class="row">
        <h3 class="grow">
          <button type="button" aria-pressed=${isCurrent} onClick=${() => editing.chooseEvent(event.id, marks[0])}>
            ${title}
          </button>
        </h3>
        ${canEdit ? modality : event.modality && html`<${Badge} tone="warn">${MODALITIES[event.modality]}<//>`}
        ${canEdit && html`<${IconButton} small icon="trash" label=${t("Remove the event")} onClick=${remove} />`}
      </header>
      ${event.summary && html`<p class="muted">${event.summary}</p>`}
      <dl>
        ${trigger.length > 0 && line(t("Trigger"), html`<${Spans} editing=${editing} marks=${trigger} />`)}
        ${namesOf("roles")
          .filter((name) => kind.roles?.[name] || event.roles[name].length)
          .map(role)}
        ${namesOf("values").map(value)}
      </dl>
      ${
        incident &&
        html`
        <a href=${href("incident", { id: incident, collection })}><${Icon} name="flag" /> ${t("Open the incident")}</a>
      `
      }
    </article>
  `;
}

/** The spans of one filler, each a way to its place in the text. */
function Spans({ editing: { active, take }, marks }) {
  const button = (mark) => html`
    <button
      type="button"
      class=${classes(mark.isDoubtful && "doubtful")}
      aria-pressed=${mark === active}
      onClick=${() => take(mark, { reveal: true })}
    >
      ${mark.text}${mark.entity && html` <${Icon} name="link" />`}
    </button>
  `;
  return html`<span class="filler">${marks.map(button)}</span>`;
}

function Value({ editing, event, name, marks }) {
  const [value, detail] = [event.values?.[name], event.details?.[name]];
  const edit = () => editing.open({ name: "value", id: event.id, value: name });
  const origin = { derived: t("Derived from the text"), entered: t("Entered by {by}", detail) }[detail?.origin];
  const next = marks[(marks.indexOf(editing.active) + 1) % marks.length];
  const shown = value != null && valueText(value, detail);
  const cited = html`
    <button type="button" class="cited" onClick=${() => editing.take(next, { reveal: true })}>${shown}</button>
  `;
  return html`
    <span class="grow" title=${origin}>${next && shown ? cited : shown}</span>
    ${editing.canEdit && html`<${IconButton} small icon="edit" label=${t("Edit {name}", { name })} onClick=${edit} />`}
  `;
}
