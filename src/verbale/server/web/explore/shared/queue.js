// A queue of doubts, each of which asks whether two things are the same.

import { api } from "../../core/api.js";
import { percent } from "../../core/format.js";
import { html, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useAction, useLoad } from "../../core/loading.js";
import { useProject } from "../../core/project.js";
import { useShortcuts } from "../../core/shortcuts.js";
import { Button, Card, Loaded, Paging, toastChange } from "../../ui/index.js";
import { Reasons } from "./reasons.js";

/** `path` lists and decides the doubts. `sides(doubt)` draws the two things, and `question(doubt)` asks about them. */
export function Queue({ path, query, question, sides, reasonNames, empty }) {
  const { canEdit } = useProject();
  const [offset, setOffset] = useState(0);
  const state = useLoad(async () => {
    const page = await api.get(path, { ...query, offset, limit: 1 });
    return page.items.length || !page.total ? page : api.get(path, { ...query, offset: page.total - 1, limit: 1 });
  }, [path, JSON.stringify(query), offset]);
  const { items: [doubt] = [], total = 0, offset: place = 0 } = state.data ?? {};

  const [decide, isDeciding] = useAction(
    async (same) => {
      const { change } = await api.post(`${path}/${doubt.id}`, { same });
      toastChange(same ? t("Recorded as the same") : t("Recorded as different"), change, state.reload);
      state.reload();
    },
    { onConflict: state.reload },
  );
  const isBusy = isDeciding || state.loading; // a second press must not decide a doubt that has not been seen
  const answer = (same) => () => isBusy || decide(same);
  useShortcuts(t("Doubts"), {
    s: canEdit && doubt && [t("The same"), answer(true)],
    d: canEdit && doubt && [t("Different"), answer(false)],
    j: place + 1 < total && [t("Next item"), () => setOffset(place + 1)],
    k: place > 0 && [t("Previous item"), () => setOffset(place - 1)],
  });

  const answers = html`
    <${Button} kind="primary" icon="merge" keys="s" onClick=${answer(true)}>${t("The same")}<//>
    <${Button} icon="split" keys="d" onClick=${answer(false)}>${t("Different")}<//>
  `;
  const asked = () => html`
    <div class="row">
      <h2 class="grow question" aria-live="polite">${question(doubt)}</h2>
      <${Paging} offset=${place} limit=${1} total=${total} onChange=${setOffset} />
      ${canEdit && answers}
    </div>
    <div class="grid sides" key=${doubt.id}>${sides(doubt)}</div>
    <${Card} title=${t("Estimated chance that they are the same: {chance}", { chance: percent(doubt.probability) })}>
      <${Reasons} reasons=${doubt.reasons} names=${reasonNames} />
    <//>
  `;
  return html`<${Loaded} state=${state}>${() => (doubt ? asked() : empty)}<//>`;
}
