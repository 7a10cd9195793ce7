import { api, pathOf } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useAction } from "../../core/loading.js";
import { Dialog, Input, TextArea, toast } from "../../ui/index.js";

const draftOf = ({ name, type, aliases, description }) => ({
  name,
  type: type ?? "",
  aliases: aliases.join("\n"),
  description,
});

const FROM_DRAFT = {
  name: (text) => text.trim(),
  type: (text) => text.trim() || null,
  aliases: (text) => text.split("\n").flatMap((line) => line.trim() || []),
  description: (text) => text.trim(),
};

/** Only the fields that were typed in are sent, so that saving again after a conflict loses nobody's work. */
export function EditDialog({ entity, onChanged, onClose }) {
  const [typed, setTyped] = useState({});
  const draft = { ...draftOf(entity), ...typed };
  const [save, isSaving] = useAction(
    async () => {
      const [names, path] = [Object.keys(typed), pathOf(entity.uri)];
      const patch = (version, valueOf) =>
        api.patch(path, { version, ...Object.fromEntries(names.map((name) => [name, valueOf(name)])) });
      const saved = await patch(entity.version, (name) => FROM_DRAFT[name](typed[name]));
      toast(t("Saved"), { undo: () => patch(saved.version, (name) => entity[name]).then(onChanged) });
      onClose();
      onChanged();
    },
    { onConflict: onChanged },
  );
  const field = (name) => ({ value: draft[name], onChange: (value) => setTyped({ ...typed, [name]: value }) });
  return html`
    <${Dialog} title=${t("Edit the entity")} busy=${isSaving} onSubmit=${save} onClose=${onClose}>
      <${Input} label=${t("Name")} required autofocus ...${field("name")} />
      <${Input} label=${t("Type")} ...${field("type")} />
      <${TextArea} label=${t("Aliases")} hint=${t("One on each line.")} rows="3" ...${field("aliases")} />
      <${TextArea} label=${t("Description")} rows="2" ...${field("description")} />
    <//>
  `;
}
