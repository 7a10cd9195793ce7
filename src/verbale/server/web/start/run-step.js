// The start page's last step: training, running, and what to do next. A schema that `isReady` needs no training.

import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { Button, Dialog, Input, Select } from "../ui/index.js";
import { findJob, Job, startJob } from "./job.js";
import { Step } from "./step.js";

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

export function RunStep({ status, isReady, job }) {
  const { schema, canEdit } = useProject();
  const [isTraining, setTraining] = useState(false);
  const [start, busy] = useAction(startJob, { onConflict: findJob });
  const needsModel = Boolean(schema) && !status.extractor && !isReady;
  const pending = schema && !needsModel && !status.extractor ? status.documents : status.pending;
  const isRunning = job?.state === "running";
  const isDone = status.documents > 0 && !pending && !needsModel && !isRunning;
  const actions = html`
    <${Button}
      kind=${needsModel && status.reviewed ? "primary" : ""}
      icon="spark"
      disabled=${isRunning || !status.reviewed}
      onClick=${() => setTraining(true)}
    >
      ${t("Train")}…
    <//>
    <${Button}
      kind=${pending && !needsModel ? "primary" : ""}
      icon="play"
      busy=${busy}
      disabled=${isRunning || !status.documents}
      onClick=${() => start("run")}
    >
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
        ${isDone && status.extractor && status.reviewed > 0 && link("quality", "gauge", t("Learn from my corrections"))}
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
      <${Input}
        type="number"
        min="1"
        max="10000"
        required
        label=${t("Minutes, at most")}
        value=${minutes}
        onChange=${setMinutes}
      />
      <p class="muted small">
        ${t("The first time, the server downloads the language model that training starts from.")}
      </p>
    <//>
  `;
}
