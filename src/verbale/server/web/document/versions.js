// The history of an annotation set: what each version changed, and ways back.

import { api, pathOf } from "../core/api.js";
import { ago, shortened, time } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { marksOf, MODALITIES, valueText } from "../editor/marks.js";
import { actionName, remarkOn } from "../start/actions.js";
import { Button, Dialog, Empty, Label, Loaded, Paging, Some, toast } from "../ui/index.js";

const LIMIT = 8;

export function Versions({ set, documentPath, onClose }) {
  const [offset, setOffset] = useState(0);
  const [chosen, choose] = useState(null);
  const path = pathOf(set.saved.uri);
  const state = useLoad(() => api.get(`${path}/versions`, { offset, limit: LIMIT }), [offset, set.saved.version]);

  function content({ items, total }) {
    if (!total) return html`<${Empty} icon="history" title=${t("Nothing has been annotated yet")} />`;
    const shown = items.find(({ version }) => version === chosen) ?? items[0];
    const entry = ({ version, change }) => html`
      <li>
        <button type="button" aria-pressed=${version === shown.version} onClick=${() => choose(version)}>
          <strong>${version}. ${actionName(change)}</strong>
          <span class="muted small" title=${time(change.time)}>${change.author} · ${ago(change.time)}</span>
        </button>
      </li>
    `;
    return html`
      <div class="versions">
        <div class="stack">
          <ol class="plain">${items.map(entry)}</ol>
          <${Paging} offset=${offset} limit=${LIMIT} total=${total} onChange=${setOffset} />
        </div>
        <${Version} key=${shown.version} ...${{ ...shown, set, path, documentPath, onClose }} />
      </div>
    `;
  }
  return html`<${Dialog} wide title=${t("History")} onClose=${onClose}><${Loaded} state=${state}>${content}<//><//>`;
}

function Version({ version, change, set, path, documentPath, onClose }) {
  const { canEdit } = useProject();
  const compare = () => api.get(`${path}/compare`, { old: version - 1, new: version });
  const state = useLoad(() => Promise.all([compare(), api.get(`${documentPath}/entities`)]), []);
  async function restore(request, news) {
    await request(await set.flush());
    await set.reload();
    onClose();
    toast(news);
  }
  const [act] = useAction(restore, { onConflict: () => set.reload() });
  const undo = () => act(() => api.post(`/history/${change.id}/undo`), t("Undone"));
  const rollback = (saved) => api.post(`${path}/rollback`, { version: saved.version, to: version });
  const goBack = () => act(rollback, t("Back at version {version}. The later ones stay in the history.", { version }));
  // A run or an import touches many documents, and undoing that belongs on the project's history page.
  const isOwn = ["edit annotations", "write annotations", "roll back"].includes(change.action);
  return html`
    <div class="stack">
      ${remarkOn(change) && html`<p class="muted">${remarkOn(change)}</p>`}
      <${Loaded} state=${state}>${([differences, names]) => html`<${Differences} ...${{ differences, names }} />`}<//>
      <div class="row" hidden=${!canEdit}>
        ${isOwn && html`<${Button} icon="undo" onClick=${undo}>${t("Undo this change")}<//>`}
        ${
          version < set.saved.version &&
          html`<${Button} icon="history" onClick=${goBack}>${t("Go back to this version")}<//>`
        }
      </div>
    </div>
  `;
}

/** An annotation as lines of a label and a text, by what tells each from any other. */
function linesOf(annotation, names) {
  const { mention, section, event } = annotation ?? {};
  const fillers = Object.entries(event?.roles ?? {}).flatMap(([role, all]) => all.map((spans) => [role, spans]));
  const layer = { mentions: mention && [mention], sections: section && [section] };
  const quoted = (label, spans, more = "") => [
    label,
    spans.map((span) => span.text).join(" · ") + more,
    spans.map((span) => span.start),
  ];
  const lines = [
    ...marksOf(layer).map((mark) =>
      quoted(mark.label, [mark], mark.entity ? ` → ${names[mark.entity] ?? mark.entity}` : ""),
    ),
    ...(event ? [[event.type, MODALITIES[event.modality ?? ""]]] : []),
    ...(event?.trigger ? [quoted(t("Trigger"), [event.trigger])] : []),
    ...fillers.map(([role, spans]) => quoted(role, spans)),
    ...Object.entries(event?.values ?? {}).map(([name, value]) => [name, valueText(value, event.details?.[name])]),
    ...Object.entries(event?.evidence ?? {}).map(([name, spans]) => quoted(name, spans, ` (${t("evidence")})`)),
  ];
  return new Map(lines.map((line) => [JSON.stringify(line), line]));
}

function Differences({ differences, names }) {
  const lines = differences.flatMap(({ before, after }) => {
    const [old, now] = [linesOf(before, names), linesOf(after, names)];
    const only = (own, other, tag) => [...own].filter(([key]) => !other.has(key)).map(([, line]) => [tag, ...line]);
    return [...only(old, now, "del"), ...only(now, old, "ins")];
  });
  if (!lines.length) return html`<p class="muted">${t("No annotation changed in this version.")}</p>`;
  const line = ([tag, label, text]) => html`
    <${tag}>
      <span class="unseen">${tag === "ins" ? t("Added") : t("Removed")}</span>
      <${Label} name=${label} /><span class="grow">${shortened(text, 300)}</span>
    <//>
  `;
  return html`<div class="differences"><${Some} items=${lines} first=${12}>${line}<//></div>`;
}
