// Learning from corrections: starting the job, and how the new model compared with the old.

import { api } from "../core/api.js";
import { ago, number } from "../core/format.js";
import { html, useEffect, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { findJob, Job, latestJob, startJob } from "../start/job.js";
import { Button, Card, Notice, Table } from "../ui/index.js";
import { FieldName, figure } from "./figures.js";

export function Learning({ lesson, onLearned }) {
  const [{ canEdit }, job] = [useProject(), latestJob.use()];
  const isRunning = job?.state === "running";
  const [start, busy] = useAction(startJob);
  const status = useLoad(() => Promise.all([api.get("/status"), findJob()]), [isRunning]);
  const wasRunning = useRef(isRunning);
  useEffect(() => {
    if (wasRunning.current && !isRunning) onLearned();
    wasRunning.current = isRunning;
  }, [isRunning]);

  const isUnapplied = lesson?.kept && status.data?.[0].stages.extract?.pending > 0;
  const buttons = html`
    <div class="row">
      ${isUnapplied && html`<${Button} kind="primary" icon="play" onClick=${() => start("run")}>${t("Apply it")}<//>`}
      <${Button} kind=${!isUnapplied && "primary"} icon="spark" busy=${busy} onClick=${() => start("learn")}>
        ${t("Learn from my corrections")}
      <//>
    </div>
  `;
  const about = t("Trains a new model on the reviewed documents, and keeps it if it beats the present one.");
  const isNews = isRunning || (job?.command === "learn" && job.state !== "done");
  return html`
    <${Card} title=${t("Learning")}>
      ${lesson ? html`<${Lesson} ...${lesson} />` : html`<p class="muted">${about}</p>`}
      ${isNews && html`<${Job} job=${job} />`} ${canEdit && !isRunning && buttons}
    <//>
  `;
}

function Lesson({ time, trained, held_out: tested, overall, fields, gain, kept }) {
  const columns = [
    { title: "F1", cell: ([name]) => html`<${FieldName} name=${name} />` },
    { title: t("Before"), numeric: true, cell: ([, own]) => figure(own.before) },
    { title: t("After"), numeric: true, cell: ([, own]) => figure(own.after) },
    { title: t("Values"), numeric: true, cell: ([, own]) => number(own.values) },
  ];
  const [low, high] = gain?.map((each) => number(each)) ?? [];
  const notes = [
    t("Trained on {trained} documents and tested on {tested} others, {when}.", { trained, tested, when: ago(time) }),
    gain && t("The gain lies between {low} and {high} points (95%).", { low, high }),
    gain && gain[0] < 0 && gain[1] > 0 && t("So it may be chance."),
  ];
  return html`
    <${Notice} tone=${kept ? "good" : undefined}>
      ${kept ? t("The new model was kept.") : t("The new model was no better, so the present one stays.")}
    <//>
    <${Table} label=${t("Learning")} columns=${columns} rows=${[...Object.entries(fields), [null, overall]]} />
    <p class="muted small">${notes.filter(Boolean).join(" ")}</p>
  `;
}
