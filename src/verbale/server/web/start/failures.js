import { api } from "../core/api.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { documentHref, href } from "../core/router.js";
import { Badge, Empty, Loaded, Page, PagedTable } from "../ui/index.js";

const LIMIT = 50;

/** A file that could not be read gave no document to open. */
const COLUMNS = [
  {
    title: t("Document"),
    cell: (each) => (each.stage === "read" ? each.id : html`<a href=${documentHref(each)}>${each.id}</a>`),
  },
  { title: t("Step"), cell: ({ stage }) => html`<${Badge}>${stage === "read" ? t("Reading") : t("Extracting")}<//>` },
  { title: t("Why"), cell: (each) => each.cause },
];

export default function Failures({ params: { offset } }) {
  const state = useLoad(() => api.get("/failures", { offset, limit: LIMIT }), [offset]);
  const list = (listing) =>
    html`<${PagedTable} label=${t("Failed")} columns=${COLUMNS} listing=${listing} limit=${LIMIT} />`;
  return html`
    <${Page}
      title=${t("What failed, and why")}
      subtitle=${t("Mend a file that could not be read, and add it again. Each run tries the others again.")}
      back=${{ href: href("start"), text: t("Start") }}
    >
      <${Loaded} state=${state}>
        ${(page) => (page.total ? list(page) : html`<${Empty} icon="check" title=${t("Nothing has failed")} />`)}
      <//>
    <//>
  `;
}
