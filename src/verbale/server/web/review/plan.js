// The plan's settings: the queue's order, and the shares that go blind, to two reviewers and into the audit.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { Button, Card, Input, Select, toast } from "../ui/index.js";

const ORDERS = [
  ["uncertain", t("The most doubtful first")],
  ["random", t("At random")],
];
const SHARES = {
  audit: [t("Random audit (%)"), t("Measures the model’s error rate.")],
  blind: [t("Blind (%)"), t("Comes with no suggestions.")],
  double: [t("Two reviewers (%)"), t("Differences go to adjudication.")],
};

export function Plan({ plan, onSaved }) {
  const { canEdit } = useProject();
  const [typed, setTyped] = useState({});
  const [save, busy] = useAction(async () => {
    const changes = Object.entries(typed).map(([name, value]) => [name, name in SHARES ? value / 100 : value]);
    await api.patch("/review/plan", Object.fromEntries(changes));
    toast(t("Saved. The plan holds for the documents that are handed out from now on."));
    onSaved();
  });
  const field = (name, value) => ({
    value: typed[name] ?? value,
    disabled: !canEdit,
    onChange: (given) => setTyped({ ...typed, [name]: given }),
  });
  const share = ([name, [label, hint]]) => html`
    <${Input}
      type="number"
      min="0"
      max="100"
      step="any"
      required
      ...${{ label, hint, ...field(name, Number((100 * plan[name]).toFixed(2))) }}
    />
  `;
  function submit(event) {
    event.preventDefault();
    save();
  }
  return html`
    <${Card} title=${t("Review plan")}>
      <form class="stack" onSubmit=${submit}>
        <${Select} label=${t("Order of the queue")} options=${ORDERS} ...${field("order", plan.order)} />
        <div class="grid shares">${Object.entries(SHARES).map(share)}</div>
        ${canEdit && html`<div><${Button} type="submit" busy=${busy}>${t("Save the plan")}<//></div>`}
      </form>
    <//>
  `;
}
