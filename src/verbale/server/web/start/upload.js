// Adding files, by dropping them anywhere on the page or by choosing them.

import { api, paths } from "../core/api.js";
import { classes, html, useEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { reloadProject } from "../core/project.js";
import { href } from "../core/router.js";
import { binder, Button, Icon, Input, Notice, Progress, Select } from "../ui/index.js";

const BATCH_FILES = 500; // the most that one upload may have
const BATCH_BYTES = 2 ** 28;
const FAILURES_SHOWN = 5;
const DATE_ORDERS = [
  ["", t("Work it out")],
  ["dmy", t("Day, then month")],
  ["mdy", t("Month, then day")],
];

const called = (method) => new Promise((resolve, reject) => method(resolve, reject));

/** The files that were dropped, with those inside folders. Hidden ones are left out. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await called(entry.file.bind(entry))];
  const [reader, entries] = [entry.createReader(), []];
  for (let some; (some = await called(reader.readEntries.bind(reader))).length;) entries.push(...some);
  return (await Promise.all(entries.map(filesIn))).flat();
}

/** Files go together where they can, so that a chat finds its attachments. */
function batchesOf(files) {
  const batches = [];
  let bytes = Infinity;
  for (const file of files) {
    if ((bytes += file.size) > BATCH_BYTES || batches.at(-1).length === BATCH_FILES) {
      batches.push([]);
      bytes = file.size;
    }
    batches.at(-1).push(file);
  }
  return batches;
}

/** Whether files are being dragged over the page. */
function useDropping(onFiles) {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const on = (type, handler) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer.types.includes("Files")) return;
          event.preventDefault();
          handler(event);
        },
        { signal: stop.signal },
      );
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(Boolean(event.relatedTarget)));
    on("drop", async ({ dataTransfer: { items } }) => {
      setOver(false);
      const dropped = [...items].filter((item) => item.kind === "file");
      const found = dropped.map((item) =>
        item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile(),
      );
      onFiles((await Promise.all(found)).flat());
    });
    return () => stop.abort();
  });
  return isOver;
}

export function Upload({ onAdded }) {
  const chooser = useRef();
  const [form, setForm] = useState({});
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const [outcome, setOutcome] = useState(null);
  const [upload, busy] = useAction(async (files) => {
    const { collection, ...options } = form;
    let [sum, done] = [{ added: 0, updated: 0, unchanged: 0, failures: [] }, 0];
    setOutcome(null);
    for (const batch of batchesOf(files)) {
      setProgress({ done, total: files.length });
      const body = new FormData();
      for (const file of batch) body.append("files", file);
      const reply = await api.post(`${paths.collection(collection?.trim() || "main")}/files`, body, options);
      const counts = ["added", "updated", "unchanged"].map((name) => [name, sum[name] + reply[name]]);
      setOutcome((sum = { ...Object.fromEntries(counts), failures: [...sum.failures, ...reply.failures] }));
      done += batch.length;
      onAdded();
    }
    await reloadProject();
  });
  const isOver = useDropping(upload);
  function onChosen({ target }) {
    upload([...target.files]);
    target.value = "";
  }
  const bound = binder(form, setForm);
  const reading = t("Reading {count} file…|Reading {count} files…", { count: progress.total });
  const idle = html`
    <${Icon} name="upload" />
    <p><strong>${t("Drop files or folders here")}</strong></p>
    <p class="muted small">
      ${t("PDF, Word, text, web pages, e-mail, tables, chat exports, scans, audio and zip archives")}
    </p>
    <${Button} onClick=${() => chooser.current.click()}>${t("Choose files")}<//>
  `;
  const working = html`
    <p role="status">${reading}</p>
    <${Progress} label=${reading} value=${progress.done} max=${progress.done && progress.total} />
  `;
  return html`
    <div class=${classes("drop", isOver && "over")}>${busy ? working : idle}</div>
    <input ref=${chooser} type="file" multiple hidden onChange=${onChosen} />
    ${outcome && html`<${Outcome} ...${outcome} />`}
    <details>
      <summary class="muted">${t("Options")}</summary>
      <div class="grid">
        <${Input} label=${t("Collection")} placeholder="main" ...${bound("collection")} />
        <${Input} label=${t("A table's column of text")} placeholder=${t("Work it out")} ...${bound("text_column")} />
        <${Select} label=${t("Dates such as 03/04")} options=${DATE_ORDERS} ...${bound("date_order")} />
      </div>
    </details>
  `;
}

function Outcome({ added, updated, unchanged, failures }) {
  const news = [
    t("{count} document added.|{count} documents added.", { count: added }),
    updated > 0 && t("{count} updated.", { count: updated }),
    unchanged > 0 && t("{count} was there already.|{count} were there already.", { count: unchanged }),
  ];
  const failed = html`
    <${Notice} tone="bad">
      <a href=${href("failures")}>${t("{count} could not be read.", { count: failures.length })}</a>
      <ul class="notes">${failures.slice(0, FAILURES_SHOWN).map(({ cause }) => html`<li>${cause}</li>`)}</ul>
    <//>
  `;
  return html`
    ${
      added + updated + unchanged > 0 &&
      html`<div role="status"><${Notice} tone="good">${news.filter(Boolean).join(" ")}<//></div>`
    }
    ${failures.length > 0 && failed}
  `;
}
