// What a question is about: one document, a search's results, or everything.

import { html } from "../../core/html.js";
import { t } from "../../core/language.js";
import { documentHref, href } from "../../core/router.js";
import { whereOf } from "../../search/filters.js";
import { Button } from "../../ui/index.js";
import { dotted } from "../shared/excerpts.js";

/** As the body of a question has it. */
export function scopeOf(params) {
  const { collection, document, q: search } = params;
  const where = whereOf(params);
  if (document) return { collection, document };
  return { ...(search && { search }), ...(Object.keys(where).length > 0 && { where }) };
}

export function Scope({ params }) {
  const { collection, document, search, where } = scopeOf(params);
  if (!document && !search && !where) return t("About everything in the project.");
  const filters = Object.values(where ?? {}).flat();
  const link = document
    ? html`<a href=${documentHref({ collection, id: document })}>${t("the document {name}", { name: document })}</a>`
    : html`<a href=${href("search", params)}>${t("the results for {name}", { name: dotted(search, ...filters) })}</a>`;
  return html`
    <div class="row">
      <span>${t("Only about")} ${link}</span>
      <${Button} small icon="close" href=${href("ask")}>${t("Ask about everything")}<//>
    </div>
  `;
}
