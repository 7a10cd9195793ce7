// The schema, as a form or as YAML.

import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { reloadProject, useProject } from "../core/project.js";
import { Shared } from "../core/shared.js";
import { binder, Button, Card, confirm, Dialog, Input, Loaded, Notice, Page, Select } from "../ui/index.js";
import { BuiltIn } from "./built-in.js";
import { draftOf, droppedBy, renamesOf, schemaOf } from "./schema-draft.js";
import { EntityType, EventType, Items } from "./schema-fields.js";
import { useSaving, Yaml } from "./schema-saving.js";

const LANGUAGES = [
  ["", t("Any")],
  ["it", "Italiano"],
  ["en", "English"],
];

/** The `draft`, and the schema that is its `base`. They outlast a visit to another page. */
const unsaved = new Shared(null);
addEventListener("beforeunload", (event) => unsaved.value && event.preventDefault());

export default function SchemaPage() {
  const state = useLoad(reloadProject, []);
  function reset() {
    unsaved.set(null);
    state.set(undefined);
    state.reload();
  }
  return html`<${Loaded} state=${state}>${({ schema }) => html`<${Form} schema=${schema} reset=${reset} />`}<//>`;
}

function Form({ schema, reset }) {
  const { canEdit } = useProject();
  const [saved] = useState(() => ({ draft: draftOf(schema ?? { name: "" }, true), base: schema }));
  const { draft, base } = unsaved.use() ?? saved;
  const [dialog, setDialog] = useState(null);
  const onClose = () => setDialog(null);
  const bound = binder(draft, (next) => unsaved.set({ base, draft: next }));

  async function prepare() {
    const names = droppedBy(draft, base).join(", ");
    const text = t("What models found for {names} is removed. What people corrected or reviewed stays.", { names });
    const isAgreed = !names || (await confirm({ title: t("Drop these labels?"), text, action: t("Save") }));
    return isAgreed && { schema: schemaOf(draft), rename: renamesOf(draft) };
  }
  const [save, { busy, error }] = useSaving(base, prepare, reset);
  function onSubmit(event) {
    event.preventDefault();
    save();
  }
  function startFrom(_, builtIn) {
    unsaved.set({ base, draft: draftOf(builtIn) });
    onClose();
  }
  const actions = html`
    ${canEdit && html`<${Button} onClick=${() => setDialog("built-in")}>${t("Start from a built-in one")}<//>`}
    <${Button} disabled=${Boolean(unsaved.value)} onClick=${() => setDialog("yaml")}>YAML<//>
  `;
  const bar = html`
    <div class="save-bar stack">
      ${error && html`<${Notice} tone="bad"><span class="lines">${error.message.replace(/line \d+: /g, "")}</span><//>`}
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
      ${dialog === "yaml" && html`<${Yaml} base=${base} onSaved=${reset} onClose=${onClose} />`}
    <//>
  `;
}
