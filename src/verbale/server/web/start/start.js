// From nothing to results: a schema, documents, and a run. Later it shows how far the project has come.

import { api } from "../core/api.js";
import { number } from "../core/format.js";
import { classes, html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { Button, Dialog, Icon, Input, Label, Loaded, Page, Select, Some, Stat } from "../ui/index.js";
import { BuiltIn } from "./built-in.js";
import { findJob, Job, latestJob, startJob } from "./job.js";
import { Upload } from "./upload.js";

export default function Start() {
  const { schemaVersion, canEdit } = useProject();
  const job = latestJob.use();
  const load = () => Promise.all(["/status", "/triage", "/built-in-schemas/ready"].map((path) => api.get(path)));
  const state = useLoad(load, [schemaVersion, job?.finished]);
  useLoad(findJob, []);
  const content = ([status, triage, ready]) => html`
    ${status.documents + status.failed > 0 && html`<${Counts} ...${{ status, triage }} />`}
    <ol class="plain steps">
      <${SchemaStep} />
      <${Step} title=${t("Add documents")} isDone=${status.documents > 0}>
        ${canEdit ? html`<${Upload} onAdded=${state.reload} />` : html`<p class="muted">${t("An editor can add them.")}</p>`}
      <//>
      <${RunStep} ...${{ status, ready, job }} />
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

const Step = ({ title, isDone, actions, children }) => html`
  <li class=${classes("card step", isDone && "done")}>
    <header class="row">
      <span class="step-number" role="img" aria-label=${isDone ? t("Done") : t("To do")}>
        ${isDone && html`<${Icon} name="check" />`}
      </span>
      <h2 class="grow">${title}</h2>
      ${actions}
    </header>
    ${children}
  </li>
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

/** What a person should know or do next. */
function advice({ documents, pending, reviewed }, schema, needsModel) {
  if (!documents) return t("Once there are documents, a run finds what the schema asks for.");
  if (!schema) return t("With no schema, a run only prepares the documents for search.");
  if (needsModel && !reviewed) {
    return t("This schema learns from your examples. Mark up a few dozen documents under Review, then train.");
  }
  if (needsModel) {
    return t("There is no model yet. Train one on the {count} reviewed so far, or review more.", { count: reviewed });
  }
  if (pending)
    return t("{count} document is waiting for a run.|{count} documents are waiting for a run.", { count: pending });
  return t("Everything is up to date. A run never undoes a correction.");
}

function RunStep({ status, ready, job }) {
  const { schema, canEdit } = useProject();
  const [isTraining, setTraining] = useState(false);
  const [start, busy] = useAction(startJob, { onConflict: findJob });
  const needsModel = Boolean(schema) && !status.extractor && !ready.includes(schema.name);
  const pending = schema && !needsModel && !status.extractor ? status.documents : status.pending;
  const isRunning = job?.state === "running";
  const isDone = status.documents > 0 && !pending && !needsModel && !isRunning;
  const actions = html`
    <${Button} kind=${needsModel && status.reviewed ? "primary" : ""} icon="spark" disabled=${isRunning || !status.reviewed} onClick=${() => setTraining(true)}>
      ${t("Train")}…
    <//>
    <${Button} kind=${pending && !needsModel ? "primary" : ""} icon="play" busy=${busy} disabled=${isRunning || !status.documents} onClick=${() => start("run")}>
      ${t("Run")}
    <//>
  `;
  const link = (page, icon, text) => html`<${Button} small icon=${icon} href=${href(page)}>${text}<//>`;
  const results = [
    link("search", "search", t("Search")),
    link("entities", "person", t("Entities")),
    link("statistics", "chart", t("Statistics")),
  ];
  return html`
    <${Step} title=${t("Extract")} isDone=${isDone} actions=${canEdit && actions}>
      ${!isRunning && html`<p class="muted">${advice({ ...status, pending }, schema, needsModel)}</p>`}
      ${job && html`<${Job} job=${job} />`}
      <div class="row" hidden=${!isDone && !(needsModel && status.documents)}>
        ${isDone && results}${link("review", "check", t("Review"))}
      </div>
      ${isTraining && html`<${Training} count=${status.reviewed} start=${start} onClose=${() => setTraining(false)} />`}
    <//>
  `;
}

function Training({ count, start, onClose }) {
  const [preset, setPreset] = useState("accurate");
  const [minutes, setMinutes] = useState(30);
  const presets = [
    ["accurate", t("The most accurate")],
    ["fast", t("One that extracts faster")],
  ];
  function onSubmit() {
    onClose();
    start("train", { preset, minutes: Number(minutes) });
  }
  return html`
    <${Dialog} title=${t("Train a model")} submit=${t("Train")} ...${{ onClose, onSubmit }}>
      <p>${t("It learns from {count} reviewed document.|It learns from {count} reviewed documents.", { count })}</p>
      <${Select} label=${t("Model")} options=${presets} value=${preset} onChange=${setPreset} />
      <${Input} type="number" min="1" max="10000" required label=${t("Minutes, at most")} value=${minutes} onChange=${setMinutes} />
      <p class="muted small">${t("The first time, the server downloads the language model that training starts from.")}</p>
    <//>
  `;
}
