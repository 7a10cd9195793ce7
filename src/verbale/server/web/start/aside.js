// The documents that triage set aside or found to be copies, and its rules.

import { api } from "../core/api.js";
import { number, percent } from "../core/format.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { documentHref, href, setParams } from "../core/router.js";
import { DECISIONS, reasonFor, useDeciding } from "../document/standing.js";
import { Button, Dialog, Empty, Loaded, Page, PagedTable, Select, Tabs, TextArea, toast } from "../ui/index.js";

const LIMIT = 25;
const RECALLS = [0.9, 0.95, 0.98];

const describe = (row) => html`
  <div><a href=${documentHref(row)}>${row.title ?? row.id}</a></div>
  <p class="beginning muted small">${row.beginning}</p>
`;

export default function Aside({ params: { kind = "set_aside", offset } }) {
  const { canEdit } = useProject();
  const summary = useLoad(() => api.get("/triage"), []);
  const state = useLoad(() => api.get("/triage/documents", { kind, offset, limit: LIMIT }), [kind, offset]);
  const [decide] = useDeciding(() => (summary.reload(), state.reload()));
  const [areRulesOpen, setRulesOpen] = useState(false);

  const button = (row, decision, text) => html`<${Button} small onClick=${() => decide(row, decision)}>${text}<//>`;
  const decisions = (row) => html`
    <div class="decisions">
      ${kind === "copies" && button(row, DECISIONS.distinct, t("Not a copy"))}
      ${kind !== "copies" && button(row, DECISIONS.relevant, t("Bring back"))}
      ${kind !== "copies" && row.cause !== "person" && button(row, DECISIONS.irrelevant, t("Irrelevant"))}
    </div>
  `;
  const why = (row) =>
    kind === "copies"
      ? html`<p>${t("This is a copy of")} <a href=${documentHref({ ...row, id: row.copy_of })}>${row.copy_of}</a>.</p>`
      : reasonFor(row);
  const columns = [
    { title: t("Document"), cell: describe },
    { title: t("Why"), cell: why },
    ...(canEdit ? [{ title: t("Decide"), bare: true, cell: decisions }] : []),
  ];
  const list = (listing) =>
    html`<${PagedTable} label=${t("Documents")} columns=${columns} listing=${listing} limit=${LIMIT} />`;
  const none = html`
    <${Empty} icon="filter" title=${kind === "copies" ? t("No copies were found") : t("Nothing is set aside")}>
      ${t("Each run finds copies, and applies the rules. You can also mark a document as irrelevant, in its details.")}
    <//>
  `;
  const rules = html`<${Button} icon="filter" onClick=${() => setRulesOpen(true)}>${t("Rules")}<//>`;
  const tab = (name, title) => [name, `${title} ${summary.data ? number(summary.data[name]) : ""}`];
  const tabs = [tab("set_aside", t("Set aside")), tab("copies", t("Copies"))];
  return html`
    <${Page}
      title=${t("Triage")}
      subtitle=${t("What is set aside can still be searched, but nothing is extracted from it.")}
      back=${{ href: href("start"), text: t("Start") }}
      actions=${canEdit && summary.data && rules}
    >
      <${Tabs}
        label=${t("Triage")}
        value=${kind}
        options=${tabs}
        onChange=${(next) => setParams({ kind: next, offset: null })}
      />
      <${Loaded} state=${state}>${(page) => (page.total ? list(page) : none)}<//>
      ${areRulesOpen && html`<${Rules} summary=${summary} onClose=${() => setRulesOpen(false)} />`}
    <//>
  `;
}

function Rules({ summary, onClose }) {
  const { version, rules, relevant, irrelevant, estimate } = summary.data;
  const [require, setRequire] = useState(rules.require?.join("\n") ?? "");
  const [exclude, setExclude] = useState(rules.exclude?.join("\n") ?? "");
  const [recall, setRecall] = useState(rules.recall ?? "");
  const lines = (text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  async function put() {
    const next = { require: lines(require), exclude: lines(exclude), recall: recall ? Number(recall) : null };
    summary.set(await api.put("/triage", { version, rules: next }));
    toast(t("Saved. The next run applies it."));
    onClose();
  }
  const [onSubmit, busy] = useAction(put, { onConflict: summary.reload });
  const keeping = (share) => [share, t("Yes, and keep {share} of the relevant documents", { share: percent(share) })];
  const options = [["", t("No")], ...[...new Set([...RECALLS, rules.recall])].filter(Boolean).map(keeping)];
  const examples = t("It needs 10 examples of each kind, and has {relevant} relevant and {irrelevant} irrelevant.", {
    relevant,
    irrelevant,
  });
  const measured =
    estimate && t("On those, {share} of what it keeps is relevant.", { share: percent(estimate.precision) });
  return html`
    <${Dialog} title=${t("Rules")} ...${{ onClose, onSubmit, busy }}>
      <${TextArea}
        label=${t("Keep only documents with one of these")}
        hint=${t("A word or a phrase on each line")}
        rows="4"
        value=${require}
        onChange=${setRequire}
      />
      <${TextArea}
        label=${t("Set aside documents with any of these")}
        rows="3"
        value=${exclude}
        onChange=${setExclude}
      />
      <${Select}
        label=${t("Learn from people's decisions")}
        hint=${`${examples} ${measured ?? ""}`}
        options=${options}
        value=${recall}
        onChange=${setRecall}
      />
    <//>
  `;
}
