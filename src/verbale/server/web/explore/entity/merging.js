import { api, pathOf } from "../../core/api.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useAction } from "../../core/loading.js";
import { Dialog, EntityPicker, Label, toastChange } from "../../ui/index.js";

/** Merges some entities into the one whose name is chosen. Given only one, it first asks for another. */
export function MergeDialog({ entities, onMerged, onUndone, onClose }) {
  const [picked, pick] = useState();
  const all = picked ? [...entities, picked] : entities;
  const [chosen, choose] = useState();
  const kept = chosen ?? all.reduce((best, each) => (each.mentions > best.mentions ? each : best));
  const [merge, isMerging] = useAction(async () => {
    const ids = all.filter((each) => each !== kept).map((each) => each.id);
    const { change } = await api.post(`${pathOf(kept.uri)}/merge`, { ids });
    toastChange(t("Merged into {name}", { name: kept.name }), change, onUndone);
    onClose();
    onMerged(kept);
  });

  if (all.length < 2) {
    return html`
      <${Dialog} key="pick" title=${t("Merge {name} with…", { name: kept.name })} onClose=${onClose}>
        <${EntityPicker} base=${kept.knowledge_base} exclude=${[kept.id]} onPick=${pick} />
      <//>
    `;
  }
  const option = (entity) => html`
    <label class="checkbox option">
      <input type="radio" name="kept" checked=${entity === kept} autofocus=${entity === kept}
        onChange=${() => choose(entity)} />
      <span class="grow">${entity.name}</span>
      ${entity.type && html`<${Label} name=${entity.type} />`}
      <span class="muted small">${t("{count} mention|{count} mentions", { count: entity.mentions })}</span>
    </label>
  `;
  return html`
    <${Dialog} key="merge" title=${t("Merge {count} entities", { count: all.length })} submit=${t("Merge")}
      busy=${isMerging} onSubmit=${merge} onClose=${onClose}>
      <fieldset class="options">
        <legend>${t("Choose the name to keep. The others become its aliases.")}</legend>
        ${all.map(option)}
      </fieldset>
    <//>
  `;
}
