// The schema, as a form or as YAML.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { Shared } from "../core/shared.js";
import {
  binder,
  Button,
  Card,
  confirm,
  Dialog,
  Input,
  Loaded,
  Notice,
  Page,
  Select,
  TextArea,
  toast,
} from "../ui/index.js";
import { BuiltIn } from "./built-in.js";
import { draftOf, droppedBy, renamesOf, schemaOf } from "./schema-draft.js";
import { EntityType, EventType, Items } from "./schema-fields.js";

const LANGUAGES = [
  ["", t("Any")],
  ["it", "Italiano"],
  ["en", "English"],
];

/** The `draft` and the `version` that it started from. They outlast a visit to another page. */
const unsaved = new Shared(null);
addEventListener("beforeunload", (event) => unsaved.value && event.preventDefault());

/** `[submit, { busy, error }]`, where `submit` saves the body that `prepare` gives, if it gives one. */
function useSaving(prepare, onSaved) {
  const [outcome, setOutcome] = useState({});
  async function submit() {
    setOutcome({ busy: true });
    try {
      const body = await prepare();
      if (body) await api.put("/schema", body);
      await reloadProject();
      if (body) onSaved(toast(t("Saved. The next run applies it.")));
      setOutcome({});
    } catch (error) {
      setOutcome({ error });
    }
  }
  return [submit, outcome];
}

export default function SchemaPage() {
  const { schemaVersion } = useProject();
  const [round, setRound] = useState(0);
  function reset() {
    unsaved.set(null);
    setRound(round + 1);
    reloadProject();
  }
  return html`<${Form} key="${schemaVersion} ${round}" reset=${reset} />`;
}

function Form({ reset }) {
  const { schema, schemaVersion, canEdit } = useProject();
  const [saved] = useState(() => ({ draft: draftOf(schema ?? { name: "" }, true), version: schemaVersion }));
  const { draft, version } = unsaved.use() ?? saved;
  const [dialog, setDialog] = useState(null);
  const onClose = () => setDialog(null);
  const bound = binder(draft, (next) => unsaved.set({ version, draft: next }));

  async function prepare() {
    const names = droppedBy(draft, schema).join(", ");
    const text = t("What models found for {names} is removed. What people corrected or reviewed stays.", { names });
    const isAgreed = !names || (await confirm({ title: t("Drop these labels?"), text, action: t("Save") }));
    return isAgreed && { version, schema: schemaOf(draft), rename: renamesOf(draft) };
  }
  const [save, { busy, error }] = useSaving(prepare, reset);
  function onSubmit(event) {
    event.preventDefault();
    save();
  }
  function startFrom(_, builtIn) {
    unsaved.set({ version, draft: draftOf(builtIn) });
    onClose();
  }
  const actions = html`
    ${canEdit && html`<${Button} onClick=${() => setDialog("built-in")}>${t("Start from a built-in one")}<//>`}
    <${Button} disabled=${Boolean(unsaved.value)} onClick=${() => setDialog("yaml")}>YAML<//>
  `;
  const cause = error?.isConflict
    ? t("Somebody else has changed the schema. Discard your changes to see theirs.")
    : error?.message;
  const bar = html`
    <div class="save-bar stack">
      ${error && html`<${Notice} tone="bad"><span class="lines">${cause.replace(/line \d+: /g, "")}</span><//>`}
      <div class="row">
        <span class="grow muted">${t("Not saved yet")}</span>
        <${Button} onClick=${reset}>${t("Discard")}<//>
        <${Button} type="submit" kind="primary" busy=${busy}>${t("Save")}<//>
      </div>
    </div>
  `;
  const languages = [
    ...LANGUAGES,
    ...(draft.language && !["it", "en"].includes(draft.language) ? [draft.language] : []),
  ];
  return html`
    <${Page}
      title=${t("Schema")}
      subtitle=${t("What to look for. A label that you rename keeps its annotations.")}
      actions=${actions}
    >
      <form onSubmit=${onSubmit}>
        <fieldset class="stack" disabled=${!canEdit}>
          <${Card}>
            <div class="grid">
              <${Input} label=${t("Name of the schema")} required ...${bound("name")} />
              <${Select} label=${t("Language of the documents")} options=${languages} ...${bound("language")} />
            </div>
          <//>
          <${Items}
            Item=${EventType}
            adding=${t("Add a type of event")}
            fresh=${{ roles: [], values: [] }}
            ...${bound("events")}
          />
          <${Card} title=${t("Types of entity")}>
            <p class="muted small">${t("What to mark wherever it occurs, such as people or medicines.")}</p>
            <div class="schema-items">
              <${Items} Item=${EntityType} adding=${t("Add a type of entity")} ...${bound("entities")} />
            </div>
          <//>
          ${unsaved.value && bar}
        </fieldset>
      </form>
      ${
        dialog === "built-in" &&
        html`
        <${Dialog} wide title=${t("Start from a built-in one")} onClose=${onClose}>
          <${BuiltIn} onPick=${startFrom} />
        <//>
      `
      }
      ${dialog === "yaml" && html`<${Yaml} onSaved=${reset} onClose=${onClose} />`}
    <//>
  `;
}

function Yaml({ onSaved, onClose }) {
  const { schemaVersion: version, canEdit } = useProject();
  const text = useLoad(() => api.get("/schema/yaml"), []);
  const [save, { busy, error }] = useSaving(() => ({ version, schema: text.data }), onSaved);
  const area = (value) => html`
    <${TextArea}
      bare
      class="mono"
      label="YAML"
      rows="22"
      spellcheck=${false}
      readonly=${!canEdit}
      value=${value}
      onChange=${text.set}
    />
  `;
  return html`
    <${Dialog} wide title=${t("The schema as YAML")} onSubmit=${canEdit ? save : undefined} ...${{ onClose, busy }}>
      <${Loaded} state=${text}>${area}<//>
      ${error && html`<${Notice} tone="bad"><span class="lines">${error.message}</span><//>`}
    <//>
  `;
}
