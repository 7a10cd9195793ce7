// One incident: its values, and its documents side by side.

import { api, path } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { go, href } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Label, Loaded, Notice, Page, Paging, toastChange } from "../ui/index.js";
import { CodingForm } from "./incident/coding.js";
import { IncidentPicker, Marks } from "./incident/list.js";
import { Member } from "./incident/members.js";
import { OverruleDialog } from "./incident/overruling.js";
import { aboutOf, typedOf } from "./incident/wording.js";
import { WALKING } from "./shared/walking.js";

const ABREAST = 2;

export default function IncidentPage({ params: { id } }) {
  const state = useLoad(() => api.get(path`/incidents/${id}`), [id]);
  const shown = (incident) => html`<${Incident} key=${incident.id} incident=${incident} reload=${state.reload} />`;
  return html`<${Loaded} state=${state}>${shown}<//>`;
}

/** Every change to an incident. Each can be undone from its toast, and then calls `onDone`. */
function useChanges({ id, version, members }, reload, onDone) {
  const own = path`/incidents/${id}`;
  const [change, isBusy] = useAction(
    async (news, request, next) => {
      toastChange(news, (await request).change, () => (go("incident", { id }, { replace: true }), reload()));
      onDone();
      if (next) go("incident", { id: next.id }, { replace: true });
      else reload();
    },
    { onConflict: reload },
  );
  const value = (name) => own + path`/values/${name}`;
  const report = ({ collection, document, event }) => ({ reports: [{ collection, document, event }], version });
  return {
    isBusy,
    overrule: (name, typed, message = "") =>
      change(t("Saved"), api.put(value(name), { value: typed, version, message })),
    reset: (name) => change(t("The rule picks {name} again", { name }), api.delete(value(name), { version })),
    split: (member) => change(t("It is now an incident of its own"), api.post(`${own}/split`, report(member))),
    move: (member, to) =>
      change(
        t("Moved to {name}", { name: to.title }),
        api.post(`${own}/move`, { ...report(member), to: to.id }),
        members.every((each) => each === member || each.copy_of) && to,
      ),
    merge: (other) =>
      change(
        t("Merged with {name}", { name: other.title }),
        api.post(`${own}/merge`, { ids: [other.id], versions: { [id]: version, [other.id]: other.version } }),
      ),
  };
}

function Incident({ incident, reload }) {
  const { canEdit, schema } = useProject();
  const { id, type, members, coded } = incident;
  const variables = schema?.events?.[type]?.values ?? {};
  const doubts = useLoad(() => api.get("/incident-doubts", { incident: id, limit: 1 }), [incident]);
  const count = doubts.data?.total;
  const [dialog, setDialog] = useState({}); // the `variable` to enter, the `member` to move, or `isMerge`
  const [wanted, setOffset] = useState(0);
  const [focus, setFocus] = useState({});
  const onClose = () => setDialog({});
  const changes = useChanges(incident, reload, onClose);

  const offset = Math.min(wanted, members.length - 1 - ((members.length - 1) % ABREAST));
  function showQuote(member, span) {
    setOffset(ABREAST * Math.floor(members.indexOf(member) / ABREAST));
    setFocus({ member, span: span && { start: span.start, end: span.end } });
  }
  const merge = () => setDialog({ isMerge: true });
  useShortcuts(t("Incident"), {
    ...WALKING,
    m: canEdit && [t("Merge"), merge],
    n: offset + ABREAST < members.length && [t("Next documents"), () => setOffset(offset + ABREAST)],
    p: offset > 0 && [t("Previous documents"), () => setOffset(offset - ABREAST)],
  });

  const edits = canEdit && {
    choose: (name, claim) => changes.overrule(name, typedOf(claim)),
    enter: (variable) => setDialog({ variable }),
    reset: changes.reset,
  };
  const originals = members.filter((each) => !each.copy_of); // a copy goes where its original does
  const isMovable = (each) => canEdit && originals.includes(each);
  const member = (each) => html`
    <${Member} key="${each.uri} ${each.event}" member=${each} focus=${focus.member === each ? focus.span : undefined}
      onSplit=${isMovable(each) && originals.length > 1 && (() => changes.split(each))}
      onMove=${isMovable(each) && (() => setDialog({ member: each }))} />
  `;
  const subtitle = html`
    <div class="row">
      ${type && html`<${Label} name=${type} />`} ${aboutOf(incident)} <${Marks} incident=${incident} />
    </div>
  `;
  const actions = canEdit && html`<${Button} icon="merge" keys="m" onClick=${merge}>${t("Merge")}<//>`;
  return html`
    <${Page} wide title=${incident.title || id} back=${{ href: href("incidents"), text: t("Incidents") }}
      ...${{ subtitle, actions }}>
      ${count > 0 &&
      html`<${Notice} tone="warn">
        <a href=${href("pairs", { incident: id })}>
          ${t("{count} other incident may be the same|{count} other incidents may be the same", { count })}
        </a>
      <//>`}
      <div class="incident">
        <${CodingForm} onQuote=${showQuote} ...${{ incident, variables, edits }} />
        <div class="stack sticky">
          ${members.length > ABREAST &&
          html`<div class="row">
            <h2 class="grow">${t("Documents")}</h2>
            <${Paging} offset=${offset} limit=${ABREAST} total=${members.length} onChange=${setOffset} />
          </div>`}
          <div class="grid sides">${members.slice(offset, offset + ABREAST).map(member)}</div>
        </div>
      </div>
      ${dialog.variable &&
      html`<${OverruleDialog} name=${dialog.variable} variable=${variables[dialog.variable]}
        coded=${coded[dialog.variable]} busy=${changes.isBusy} onClose=${onClose}
        onSave=${(...given) => changes.overrule(dialog.variable, ...given)} />`}
      ${dialog.member &&
      html`<${IncidentPicker} title=${t("Move the document to…")} onPick=${(to) => changes.move(dialog.member, to)}
        ...${{ incident, onClose }} />`}
      ${dialog.isMerge &&
      html`<${IncidentPicker} title=${t("Merge with…")} onPick=${changes.merge} ...${{ incident, onClose }} />`}
    <//>
  `;
}
