// Whether triage set a document aside or found it to be a copy, and a person's say in that.

import { api, paths } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { documentHref } from "../core/router.js";
import { Button, Notice, toastChange } from "../ui/index.js";

/** Why a document was set aside. */
export const reasonFor = ({ cause, keyword }) =>
  ({
    person: t("A person marked it as irrelevant."),
    no_keyword: t("It has none of the required keywords."),
    excluded: t("It has the excluded keyword “{keyword}”.", { keyword }),
    unlikely: t("It is unlike the documents that were found relevant."),
  })[cause];

export const DECISIONS = {
  relevant: [{ relevant: true }, t("Brought back. The next run reads it.")],
  irrelevant: [{ relevant: false }, t("Marked as irrelevant.")],
  distinct: [{ copy: false }, t("It no longer counts as a copy.")],
};

/** An action that takes a document and one of the `DECISIONS`. */
export function useDeciding(onChanged) {
  return useAction(async ({ collection, id }, [decision, news]) => {
    const { change } = await api.put(`${paths.document(collection, id)}/triage`, decision);
    toastChange(news, change, onChanged);
    onChanged();
  });
}

export function useStanding(collection, id) {
  const state = useLoad(() => api.get(`${paths.document(collection, id)}/triage`), [collection, id]);
  const [decide] = useDeciding(state.reload);
  return { ...state.data, decide: (decision) => decide({ collection, id }, decision) };
}

export function Standing({ standing }) {
  const { canEdit } = useProject();
  const { collection, set_aside: isAside, copy_of: original, decide } = standing;
  const notice = (content, decision, action) => html`
    <${Notice}>
      <div class="row">
        <span class="grow">${content}</span>
        ${canEdit && html`<${Button} small onClick=${() => decide(decision)}>${action}<//>`}
      </div>
    <//>
  `;
  const aside = `${t("This document is set aside.")} ${reasonFor(standing)}`;
  const copy = html`${t("This is a copy of")} <a href=${documentHref({ collection, id: original })}>${original}</a>.`;
  return html`
    ${isAside && notice(aside, DECISIONS.relevant, t("Bring back"))}
    ${original && notice(copy, DECISIONS.distinct, t("Not a copy"))}
  `;
}
