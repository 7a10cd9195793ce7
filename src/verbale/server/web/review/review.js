// The review queue: one document after another, filled in by the model, to accept or to correct.

import { html, useMemo, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { Editor } from "../editor/editor.js";
import { Badge, Button, Empty, Notice } from "../ui/index.js";
import { Checklist } from "./checklist.js";
import { Desk, Heading, NoneForYou } from "./desk.js";
import { doubtsIn } from "./questions.js";

export default ({ params }) => html`<${Desk} task="review" ...${{ params, Work, Done }} />`;

function Work({ session, entry }) {
  const { schema } = useProject();
  const { item, start, isEdited } = entry;
  const draft = entry.draft.use();
  const questions = useMemo(() => doubtsIn(start, item.document.rejects, schema), [entry]);
  const [place, onPlace] = useState(-1);
  const record = useMemo(
    () => ({ ...item.document, rejects: item.document.rejects?.filter(({ span }) => !span) }),
    [entry],
  );

  const isUnread = !item.blind && !item.document.mentions && !item.document.events;
  const verb = item.blind || isUnread ? t("Save") : isEdited ? t("Save corrections") : t("Accept");
  const advice = item.blind
    ? t("This one comes without suggestions, to show whether they sway you. Mark everything that you find.")
    : isUnread && t("No model has read this document yet. Mark everything that you find.");
  const aside = html`
    ${advice && html`<${Notice} tone="accent">${advice}<//>`}
    ${questions.length > 0 && html`<${Checklist} title=${t("To check")} ...${{ questions, draft, place, onPlace }} />`}
  `;
  const doubts = t("{count} doubtful value|{count} doubtful values", { count: questions.length });
  return html`
    <${Heading} ...${{ session, entry, verb }}>
      ${item.blind && html`<${Badge} tone="accent">${t("Blind")}<//>`}
      ${questions.length > 0 && html`<${Badge} tone="warn">${doubts}<//>`}
      ${item.document.made_by && html`<span>${t("Model: {names}", { names: item.document.made_by.join(", ") })}</span>`}
    <//>
    <${Editor}
      collection=${item.collection}
      document=${record}
      layer=${draft.layer}
      onChange=${draft.change}
      focus=${questions[place]?.span}
      aside=${aside}
    />
  `;
}

function Done({ session, collection }) {
  const { review, second, adjudication } = session.waiting;
  if (review + second) {
    const rest = t("The rest are with other people, were skipped, or wait for a second reviewer.");
    return html`<${NoneForYou} session=${session}>${rest}<//>`;
  }
  const action = html`
    <${Button} kind="primary" href=${adjudication ? href("adjudication", { collection }) : href("quality")}>
      ${adjudication ? t("Adjudicate") : t("Learn from my corrections")}
    <//>
    <${Button} href=${href("start")}>${t("Add documents")}<//>
  `;
  return html`
    <${Empty} icon="check" title=${t("The queue is empty")} action=${action}>
      ${t("New documents join it by themselves, the most doubtful first.")}
    <//>
  `;
}
