// From nothing to results: a schema, documents, and a run. Later it shows how far the project has come.

import { api } from "../core/api.js";
import { number } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { Button, Label, Loaded, Page, Some, Stat } from "../ui/index.js";
import { BuiltIn } from "./built-in.js";
import { findJob, latestJob } from "./job.js";
import { RunStep } from "./run-step.js";
import { Step } from "./step.js";
import { Upload } from "./upload.js";

export default function Start() {
  const { schemaVersion, canEdit } = useProject();
  const job = latestJob.use();
  const load = () => Promise.all(["/status", "/triage", "/schema/ready"].map((path) => api.get(path)));
  const state = useLoad(load, [schemaVersion, job?.finished]);
  useLoad(() => Promise.all([findJob(), reloadProject()]), []);
  const content = ([status, triage, isReady]) => html`
    ${status.documents + status.failed > 0 && html`<${Counts} ...${{ status, triage }} />`}
    <ol class="plain steps">
      <${SchemaStep} />
      <${Step} title=${t("Add documents")} isDone=${status.documents > 0}>
        ${canEdit && html`<${Upload} onAdded=${state.reload} />`}
        ${!canEdit && html`<p class="muted">${t("An editor can add them.")}</p>`}
      <//>
      <${RunStep} ...${{ status, isReady, job }} />
    </ol>
  `;
  const isNew = state.data?.[0].documents === 0;
  const subtitle = isNew && t("Three steps turn your documents into data. They do not leave this server.");
  return html`<${Page} title=${t("Start")} subtitle=${subtitle}><${Loaded} state=${state}>${content}<//><//>`;
}

const Counts = ({ status, triage }) => html`
  <div class="grid" style=${{ "--column": "9rem" }}>
    <${Stat} label=${t("Documents")} value=${number(status.documents)} href=${href("search")} />
    <${Stat} label=${t("Reviewed")} value=${number(status.reviewed)} href=${href("review")} />
    <${Stat} label=${t("Set aside")} value=${number(triage.set_aside)} href=${href("aside")} />
    <${Stat} label=${t("Copies")} value=${number(triage.copies)} href=${href("aside", { kind: "copies" })} />
    <${Stat} label=${t("Failed")} value=${number(status.failed)} href=${href("failures")} />
  </div>
`;

function SchemaStep() {
  const { schema, schemaVersion: version, canEdit } = useProject();
  const pick = (name) => api.put("/schema", { version, schema: name }).then(reloadProject);
  const [choose] = useAction(pick, { onConflict: reloadProject });
  const kinds = Object.values(schema?.events ?? {});
  const labels = Object.keys(
    Object.assign({}, ...kinds.flatMap((kind) => [kind.roles, kind.values]), schema?.entities),
  );
  const chosen = html`
    <div class="row">
      <strong>${schema?.name}</strong>
      <${Some} items=${labels} first=${16}>${(name) => html`<${Label} name=${name} />`}<//>
    </div>
  `;
  const editing = html`<${Button} icon="edit" href=${href("schema")}>${schema ? t("Edit") : t("Make your own")}<//>`;
  return html`
    <${Step} title=${t("Choose what to look for")} isDone=${Boolean(schema)} actions=${canEdit && editing}>
      ${schema ? chosen : canEdit && html`<${BuiltIn} onPick=${choose} />`}
    <//>
  `;
}
