import { api, paths } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useDebounced, useLoad } from "../core/loading.js";
import { Choices } from "./choices.js";
import { Icon } from "./icons.js";
import { Label } from "./layout.js";

const SHOWN = 8;

const describe = (entity) => html`
  <span class="grow">
    ${entity.name} <span class="muted small">${entity.description || entity.aliases.slice(0, 3).join(", ")}</span>
  </span>
  ${entity.type && html`<${Label} name=${entity.type} />`}
  <span class="muted small">${t("{count} mention|{count} mentions", { count: entity.mentions })}</span>
`;

/** Finds an entity of a knowledge base by name. With `onCreate`, the last choice is a new one of that name. */
export function EntityPicker({ base, label, initial = "", type, exclude = [], onPick, onCreate }) {
  const [typed, setTyped] = useState(initial);
  const query = useDebounced(typed, 120);
  const wanted = { query, type, order: "mentions", limit: SHOWN };
  const found = useLoad(() => api.get(`${paths.base(base)}/entities`, wanted), [base, query]);
  const entities = (found.data?.items ?? []).filter((entity) => !exclude.includes(entity.id));
  const choices = entities.map((entity) => ({ content: describe(entity), pick: () => onPick(entity) }));
  const name = typed.trim();
  if (onCreate && name) {
    const content = html`<${Icon} name="plus" />${t("New entity “{name}”", { name })}`;
    choices.push({ content, pick: () => onCreate(name) });
  }
  return html`
    <${Choices}
      label=${label ?? t("Find an entity")}
      query=${typed}
      onQuery=${setTyped}
      choices=${choices}
      stale=${found.loading || query !== typed}
      empty=${found.error?.message ?? t("No entity has such a name.")}
    />
  `;
}
