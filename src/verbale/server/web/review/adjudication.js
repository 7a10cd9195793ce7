// Two reviewers' labels side by side, and below them the decision, which starts as the first reviewer's.

import { html, useMemo, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useProject } from "../core/project.js";
import { href } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Editor } from "../editor/editor.js";
import { layerOf } from "../editor/layers.js";
import { isAt } from "../editor/marks.js";
import { Badge, Button, Empty, Notice } from "../ui/index.js";
import { Checklist } from "./checklist.js";
import { Desk, Heading, NoneForYou } from "./desk.js";
import { differencesBetween } from "./questions.js";

const KEYS = ["q", "w"];

export default ({ params }) => html`<${Desk} task="adjudication" ...${{ params, Work, Done }} />`;

function Work({ session, entry }) {
  const [{ schema }, { item }, draft] = [useProject(), entry, entry.draft.use()];
  const opinions = useMemo(() => Object.entries(item.opinions).map(([name, own]) => [name, layerOf(own)]), [entry]);
  const questions = useMemo(() => differencesBetween(opinions, schema), [entry]);
  const shown = useMemo(() => opinions.map(([name, layer]) => marked(layer, name, questions)), [entry]);
  const [place, onPlace] = useState(-1);
  const view = { collection: item.collection, document: item.document };

  const choices = opinions.map(([name, layer]) => [t("Take {name}’s", { name }), () => draft.change(layer)]);
  useShortcuts(t("Decision"), Object.fromEntries(choices.map((choice, side) => [KEYS[side], choice])));
  const opinion = ([name], side) => html`
    <section class="opinion">
      <header class="row">
        <h3 class="grow">${name}</h3>
        <${Button} small keys=${KEYS[side]} onClick=${choices[side][1]}>${choices[side][0]}<//>
      </header>
      <${Editor} ...${view} layer=${shown[side]} shortcuts=${false} />
    </section>
  `;
  const aside = questions.length
    ? html`<${Checklist} title=${t("Differences")} ...${{ questions, draft, place, onPlace }} />`
    : html`<${Notice}>${t("They found the same values, and grouped them differently.")}<//>`;
  const differences = t("{count} difference|{count} differences", { count: questions.length });
  return html`
    <${Heading} ...${{ session, entry }} verb=${t("Save the decision")}>
      ${questions.length > 0 && html`<${Badge} tone="warn">${differences}<//>`}
      <span>${t("What only one of them marked has a dashed line.")}</span>
    <//>
    <div class="opinions" onScrollCapture=${scrollTogether}>${opinions.map(opinion)}</div>
    <h3>${t("Decision")}</h3>
    <${Editor} ...${{ ...view, aside }} layer=${draft.layer} onChange=${draft.change} focus=${questions[place]?.span} />
  `;
}

function scrollTogether({ target, currentTarget }) {
  if (!target.matches(".editor:hover, .editor:focus-within")) return;
  for (const pane of currentTarget.querySelectorAll(".editor")) if (pane !== target) pane.scrollTop = target.scrollTop;
}

/** A reviewer's layer in which just the spans that are theirs alone look doubtful. */
function marked(layer, name, questions) {
  const own = questions.filter((question) => question.name === name && question.span);
  const mark = (label) => (span) => {
    const disputed = own.some((question) => question.label === label && isAt(question.span, span));
    return { ...span, disputed, score: undefined, ambiguous: false };
  };
  const role = ([label, fillers]) => [label, fillers.map((filler) => filler.map(mark(label)))];
  return {
    ...layer,
    mentions: layer.mentions.map((mention) => mark(mention.type)(mention)),
    events: layer.events.map((event) => ({
      ...event,
      roles: Object.fromEntries(Object.entries(event.roles ?? {}).map(role)),
    })),
  };
}

function Done({ session }) {
  if (session.waiting.adjudication) {
    return html`<${NoneForYou} session=${session}>${t("The rest are with other people, or were skipped.")}<//>`;
  }
  const action = html`<${Button} href=${href("quality")}>${t("Choose a share for two reviewers")}<//>`;
  return html`
    <${Empty} icon="check" title=${t("There is nothing to adjudicate")} action=${action}>
      ${t("A document comes here when two people have reviewed it, and their labels differ.")}
    <//>
  `;
}
