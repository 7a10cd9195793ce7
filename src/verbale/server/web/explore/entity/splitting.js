import { api, namesIn, pathOf } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useAction } from "../../core/loading.js";
import { Dialog, EntityPicker, Input, Tabs, toastChange } from "../../ui/index.js";

const TARGETS = { new: t("A new entity"), known: t("An existing entity") };

/** Moves some mentions away from an entity. `onSplit` gets the id and the name of where they went. */
export function SplitDialog({ entity, mentions, onSplit, onChanged, onClose }) {
  const quoted = mentions.reduce((longest, { text }) => (text.length > longest.length ? text : longest), "");
  const suggested = quoted || entity.name;
  const [name, setName] = useState(suggested);
  const [target, setTarget] = useState("new");
  const [split, isSplitting] = useAction(
    async (other) => {
      // A name that is left as quoted is not sent, so that erasing its document takes it too.
      const where = other ? { into: other.id } : { name: name === suggested ? null : name };
      const body = { mentions: mentions.map((mention) => mention.uri), ...where };
      const { change, uris } = await api.post(`${pathOf(entity.uri)}/split`, body);
      const moved = { count: mentions.length, name: other?.name ?? name };
      toastChange(t("Moved {count} mention to {name}|Moved {count} mentions to {name}", moved), change, onChanged);
      onClose();
      onChanged();
      onSplit({ id: namesIn(uris[0]).entities, name: moved.name });
    },
    { onConflict: () => (onClose(), onChanged()) },
  );
  return html`
    <${Dialog} title=${t("Split off {count} mention|Split off {count} mentions", { count: mentions.length })}
      submit=${t("Split off")} busy=${isSplitting} onSubmit=${target === "new" ? () => split() : undefined}
      onClose=${onClose}>
      <${Tabs} label=${t("Move them to")} value=${target} options=${Object.entries(TARGETS)} onChange=${setTarget} />
      ${target === "new"
        ? html`<${Input} label=${t("Name")} required autofocus value=${name} onChange=${setName} />`
        : html`<${EntityPicker} base=${entity.knowledge_base} initial=${quoted} exclude=${[entity.id]}
            onPick=${(other) => isSplitting || split(other)} />`}
      <p class="muted small">${t("Later runs keep the two apart.")}</p>
    <//>
  `;
}
