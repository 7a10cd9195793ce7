// One document, to read and correct. A chat opens as a chat, and so does a message unless it is asked for `alone`.

import { api, pathOf, paths } from "../core/api.js";
import { date } from "../core/format.js";
import { html, useLayoutEffect, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { go, href, setParams, spanIn } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Editor } from "../editor/editor.js";
import { useSet } from "../editor/use-set.js";
import { Button, IconButton, Loaded, Notice, Page, Select } from "../ui/index.js";
import { Details } from "./details.js";
import { useOriginal } from "./original.js";
import { Standing, useStanding } from "./standing.js";
import { Versions } from "./versions.js";

const SAVING = { saving: t("Saving…"), saved: t("Saved"), failed: t("Not saved yet") };

export default function DocumentPage({ params }) {
  const { collection = "main", id = "", set = "main" } = params;
  return html`<${Opening} key=${paths.set(collection, id, set)} ...${{ ...params, collection, id, set }} />`;
}

function Opening({ collection, id, set, start, end, alone }) {
  const load = () => Promise.all([api.get(paths.document(collection, id)), api.get(paths.set(collection, id, set))]);
  const state = useLoad(load, []);
  const chat = state.data && !alone && chatOf(state.data[0].document);
  useLayoutEffect(() => void (chat && go("chat", { collection, ...chat, start, end }, { replace: true })), [!chat]);
  if (!state.data || chat) return html`<${Page} title=${t("Document")}><${Loaded} state=${state}>${() => null}<//><//>`;

  const [stored, saved] = state.data;
  const focus = spanIn({ start, end });
  return html`<${Opened} ...${{ stored, saved, focus }} onStored=${(next) => state.set([next, saved])} />`;
}

/** The address, in a chat, of a document that is one or is part of one. */
function chatOf({ id, parent, meta = {} }) {
  if (meta.kind === "chat" && Array.isArray(meta.participants)) return { id };
  return parent && ["message", "system", "attachment"].includes(meta.kind) ? { id: parent, around: id } : null;
}

function Opened({ stored, saved, focus, onStored }) {
  const { canEdit } = useProject();
  const { collection, document: record } = stored;
  const set = useSet({ collection, id: record.id, set: saved.name, saved });
  const original = useOriginal(stored);
  const standing = useStanding(collection, record.id);
  const [dialog, setDialog] = useState(null);
  const [review, isReviewing] = useAction(() => set.review(!set.saved.reviewed_by));
  const [reviewer, chat, onClose] = [set.saved.reviewed_by, chatOf(record), () => setDialog(null)];
  const reviewing = reviewer ? t("Reviewed by {reviewer}", { reviewer }) : t("Mark as reviewed");
  useShortcuts(t("Document"), {
    r: canEdit && [reviewer ? t("Withdraw the review") : reviewing, review],
    h: [t("History"), () => setDialog("versions")],
    i: [t("Details"), () => setDialog("details")],
    o: stored.original && [t("Original"), () => original.open({})],
  });

  const editing = html`
    <span class="muted small" role="status">${set.done.length + set.undone.length > 0 && SAVING[set.status]}</span>
    <${IconButton} icon="undo" label=${t("Undo")} disabled=${!set.done.length} onClick=${set.undo} />
    <${IconButton} icon="redo" label=${t("Redo")} disabled=${!set.undone.length} onClick=${set.redo} />
  `;
  const choice = { label: t("Annotation set"), options: Object.keys({ ...stored.sets, [saved.name]: 0 }) };
  const actions = html`
    ${canEdit && editing}
    <${IconButton} icon="history" label=${t("History")} onClick=${() => setDialog("versions")} />
    <${IconButton} icon="info" label=${t("Details")} onClick=${() => setDialog("details")} />
    <${IconButton}
      icon="question"
      label=${t("Ask about it")}
      href=${href("ask", { collection, document: record.id })}
    />
    ${
      choice.options.length > 1 &&
      html`<${Select} bare ...${choice} value=${saved.name} onChange=${(name) => setParams({ set: name })} />`
    }
    ${stored.original && html`<${Button} icon="document" onClick=${() => original.open({})}>${t("Original")}<//>`}
    <${Button}
      kind=${reviewer ? "" : "primary"}
      icon="check"
      title=${reviewer ? t("Withdraw the review") : t("It is right and complete, so models may learn from it")}
      hidden=${!canEdit && !reviewer}
      disabled=${!canEdit}
      busy=${isReviewing}
      onClick=${review}
    >
      ${reviewing}
    <//>
  `;
  const { title, sender, date: day } = record.meta ?? {};
  const back = chat && { href: href("chat", { collection, ...chat }), text: t("Chat") };
  const subtitle = [day && date(String(day)), collection !== "main" && collection, (title ?? sender) && record.id];
  return html`
    <${Page}
      wide
      title=${String(title ?? sender ?? record.id)}
      subtitle=${subtitle.filter(Boolean).join(" · ")}
      ...${{ actions, back }}
    >
      ${[record.error, ...(record.warnings ?? [])]
        .filter(Boolean)
        .slice(0, 3)
        .map((text) => html`<${Notice} tone="warn">${text}<//>`)}
      <${Standing} standing=${standing} />
      <${Editor}
        document=${saved.name === "main" ? record : { ...record, rejects: [], events: [] }}
        layer=${set.layer}
        onChange=${canEdit ? set.change : undefined}
        onOpen=${original.isShown ? original.open : undefined}
        aside=${original.view}
        ...${{ collection, focus }}
      />
      ${dialog === "versions" && html`<${Versions} documentPath=${pathOf(stored.uri)} ...${{ set, onClose }} />`}
      ${dialog === "details" && html`<${Details} ...${{ stored, standing, onStored, onClose }} />`}
    <//>
  `;
}
