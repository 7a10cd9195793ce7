// The server's latest job. It is followed until it ends, whichever page is open by then.

import { api } from "../core/api.js";
import { duration, percent } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { Shared } from "../core/shared.js";
import { Button, Notice, Progress, toast } from "../ui/index.js";

const POLL_MILLISECONDS = 500;
const STEPS = new Map([
  ["Triage", t("Triage")],
  ["Extracting", t("Extracting")],
  ["Linking", t("Linking entities")],
  ["Grouping", t("Grouping incidents")],
  ["Embedding", t("Preparing search by meaning")],
  ["Learning", t("Training")],
  ["Adding the held-out examples", t("Adding the held-out examples")],
  ["Testing the present model", t("Testing the present model")],
  ["Testing the new model", t("Testing the new model")],
]);
const FINISHED = {
  run: t("The run has finished."),
  train: t("Training has finished. Run to apply the new model."),
  learn: t("Learning has finished. The quality page has the comparison."),
};

export const latestJob = new Shared(null);
let timer;

const ending = ({ command, state }) =>
  ({
    done: FINISHED[command],
    cancelled: t("Stopped. What was done so far is kept."),
    failed: t("That did not work"),
  })[state];

function follow(job) {
  const hasEnded = latestJob.value?.state === "running" && job && job.state !== "running";
  latestJob.set(job);
  clearTimeout(timer);
  if (job?.state === "running") timer = setTimeout(() => findJob().catch(() => follow(job)), POLL_MILLISECONDS);
  if (!hasEnded) return;
  reloadProject();
  if (!document.querySelector(".job")) toast(job.cause ?? ending(job), { tone: job.cause ? "bad" : undefined });
}

export const findJob = async () => follow((await api.get("/jobs", { limit: 1 })).items[0] ?? null);

export const startJob = async (command, options) => follow(await api.post(`/${command}`, options));

/** How far a job has come, or how it ended. */
export function Job({ job }) {
  const { canEdit } = useProject();
  const [cancel, isCancelling] = useAction(async () => follow(await api.post(`/jobs/${job.id}/cancel`)));
  const { name, done, total } = job.step ?? {};
  const step = STEPS.get(name) ?? name ?? t("Starting");
  const elapsed = duration(Math.max(0, Date.now() - Date.parse(job.started)) / 1000);
  const running = html`
    <div class="row">
      <strong role="status">${step}</strong>
      <span class="grow muted">${total > 0 && `${percent(done / total)} · `}${elapsed}</span>
      ${canEdit && html`<${Button} small busy=${isCancelling} onClick=${cancel}>${t("Cancel")}<//>`}
    </div>
    <${Progress} label=${step} value=${done} max=${total} />
  `;
  const tone = { done: "good", failed: "bad" }[job.state];
  const notes = html`
    <details>
      <summary class="muted">${t("{count} note|{count} notes", { count: job.notes.length })}</summary>
      <ul class="notes small">${job.notes.map((note) => html`<li>${note}</li>`)}</ul>
    </details>
  `;
  return html`
    <div class="job stack">
      ${job.state === "running" ? running : html`<${Notice} tone=${tone}>${job.cause ?? ending(job)}<//>`}
      ${job.notes.length > 0 && notes}
    </div>
  `;
}
