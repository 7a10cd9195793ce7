// Saving a schema, from the form or as YAML.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { Dialog, Loaded, Notice, TextArea, toast } from "../ui/index.js";

/** The version also rises with the project's other settings, which are no reason to refuse. */
async function put(base, body) {
  const { version, schema } = await api.get("/schema");
  if (JSON.stringify(schema) !== JSON.stringify(base)) {
    throw new Error(t("Somebody else has changed the schema. Discard your changes to see theirs."));
  }
  await api.put("/schema", { ...body, version });
}

/** `[submit, { busy, error }]`, where `submit` puts what `prepare` gives, if anything, in the place of `base`. */
export function useSaving(base, prepare, onSaved) {
  const [outcome, setOutcome] = useState({});
  async function submit() {
    setOutcome({ busy: true });
    try {
      const body = await prepare();
      if (!body) return setOutcome({});
      await put(base, body);
      toast(t("Saved. The next run applies it."));
      onSaved();
    } catch (error) {
      setOutcome({ error });
    }
  }
  return [submit, outcome];
}

export function Yaml({ base, onSaved, onClose }) {
  const { canEdit } = useProject();
  const text = useLoad(() => api.get("/schema/yaml"), []);
  const [save, { busy, error }] = useSaving(base, () => ({ schema: text.data }), onSaved);
  const area = (value) => html`
    <${TextArea} bare class="mono" label="YAML" rows="22" readonly=${!canEdit} value=${value} onChange=${text.set} />
  `;
  return html`
    <${Dialog} wide title=${t("The schema as YAML")} onSubmit=${canEdit ? save : undefined} ...${{ onClose, busy }}>
      <${Loaded} state=${text}>${area}<//>
      ${error && html`<${Notice} tone="bad"><span class="lines">${error.message}</span><//>`}
    <//>
  `;
}
