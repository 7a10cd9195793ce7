import { html, useLayoutEffect, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Button } from "../../ui/index.js";

/** Items that are ticked, by their `uri`. They stay so from page to page, until `owner` changes. */
export function useSelection(owner) {
  const [chosen, setChosen] = useState(new Map());
  const clear = () => setChosen(new Map());
  useLayoutEffect(clear, [owner]);
  const set = (items, isChosen) =>
    setChosen((before) => {
      const after = new Map(before);
      for (const item of items) isChosen ? after.set(item.uri, item) : after.delete(item.uri);
      return after;
    });
  return { items: [...chosen.values()], has: (item) => chosen.has(item.uri), set, clear };
}

/** What can be done with a selection. It shows only when something is ticked. */
export const SelectionBar = ({ selection, children }) =>
  selection.items.length > 0 &&
  html`
    <div class="selection-bar row">
      <span class="grow" role="status">${t("{count} selected", { count: selection.items.length })}</span>
      <${Button} kind="quiet" onClick=${selection.clear}>${t("Clear")}<//>
      ${children}
    </div>
  `;
