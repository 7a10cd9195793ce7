// What reviewing and adjudicating have in common: the page around the item, and the ways to be done with it.

import { date } from "../core/format.js";
import { html, useLayoutEffect } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { documentHref, go, href, setParams } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Empty, Loaded, Page, Select, Tabs } from "../ui/index.js";
import { ReviewerButton, useReviewer } from "./reviewer.js";
import { useSession, useSinglePresses, useStopwatch } from "./use-session.js";

const TITLES = { review: t("Review"), adjudication: t("Adjudication") };

/** `Work` shows an `entry` of the `session`, and `Done` what is left to do when there is none. */
export function Desk(props) {
  const [{ canEdit }, state] = [useProject(), useReviewer()];
  if (canEdit && state.data) return html`<${Queue} key=${state.data.name} reviewer=${state.data} ...${props} />`;
  const figures = html`<${Button} href=${href("quality")}>${t("See the figures")}<//>`;
  const refusal = () => html`
    <${Empty} icon="person" title=${t("Reviewing is for editors")} action=${figures}>
      ${t("You can read, search and export, but not change.")}
    <//>
  `;
  return html`<${Page} title=${TITLES[props.task]} wide><${Loaded} state=${state}>${refusal}<//><//>`;
}

function Queue({ task, params: { collection }, reviewer, Work, Done }) {
  const { collections } = useProject();
  const [session, state] = useSession({ task, collection, reviewer: reviewer.name });
  const { entries, finished, waiting } = session;
  const [back] = useAction(session.back);
  useShortcuts(TITLES[task], { u: [t("Undo the last document, and go back to it"), back] });
  useSinglePresses(["a", "Enter", "s", "x", "u"]);

  const counts = waiting && { review: waiting.review + waiting.second, adjudication: waiting.adjudication };
  const done = finished.filter(({ standing }) => standing !== "skipped").length;
  const progress = [
    counts && t("{count} waiting|{count} waiting", { count: counts[task] }),
    done > 0 && t("{count} done in this sitting|{count} done in this sitting", { count: done }),
  ];
  const tabs = [
    ["review", TITLES.review],
    [
      "adjudication",
      counts?.adjudication ? t("Adjudication ({count})", { count: counts.adjudication }) : TITLES.adjudication,
    ],
  ];
  const choice = html`
    <${Select}
      bare
      label=${t("Collection")}
      options=${[["", t("All collections")], ...collections.map(({ name }) => name)]}
      value=${collection}
      onChange=${(name) => setParams({ collection: name })}
    />
  `;
  const actions = html`
    ${finished.length > 0 && html`<${Button} kind="quiet" icon="undo" keys="u" onClick=${back}>${t("Go back")}<//>`}
    <${ReviewerButton} reviewer=${reviewer} />
    ${collections.length > 1 && choice}
    <${Tabs} label=${t("Task")} value=${task} options=${tabs} onChange=${(page) => go(page, { collection })} />
  `;
  const content = () => {
    const [entry] = entries;
    if (entry) return html`<${Work} key=${`${entry.item.uri} ${entry.item.version}`} ...${{ session, entry }} />`;
    return session.unsent ? html`<${Loaded} state=${{}} />` : html`<${Done} ...${{ session, collection }} />`;
  };
  const subtitle = html`<span role="status">${progress.filter(Boolean).join(" · ")}</span>`;
  return html`
    <${Page} title=${TITLES[task]} wide ...${{ subtitle, actions }}><${Loaded} state=${state}>${content}<//><//>
  `;
}

/** The item's name, and the buttons that finish it. `verb` is that of the main one. */
export function Heading({ session, entry, verb, children }) {
  const { collection, blind, document: record } = entry.item;
  const finish = (way) => () => session.finish(entry, way);
  useStopwatch(entry);
  useLayoutEffect(() => scrollTo(0, 0), []);
  useShortcuts(t("This document"), {
    a: [verb, finish("submit")],
    Enter: [verb, finish("submit")],
    s: [t("Skip"), finish("skip")],
    x: [t("Not relevant"), finish("dismiss")],
  });
  const name = String(record.meta?.title ?? record.id);
  return html`
    <div class="item-heading">
      <div class="grow" aria-live="polite">
        <h2>${blind ? name : html`<a href=${documentHref({ collection, id: record.id })}>${name}</a>`}</h2>
        <div class="row muted">${record.meta?.date && html`<span>${date(record.meta.date)}</span>`}${children}</div>
      </div>
      <div class="row">
        <${Button} keys="x" onClick=${finish("dismiss")}>${t("Not relevant")}<//>
        <${Button} keys="s" onClick=${finish("skip")}>${t("Skip")}<//>
        <${Button} kind="primary" icon="check" keys="a" onClick=${finish("submit")}>${verb}<//>
      </div>
    </div>
  `;
}

/** For when documents wait, and none is for this person now. */
export function NoneForYou({ session, children }) {
  const [retry, busy] = useAction(() => session.release(true).then(session.refill));
  const action = html`<${Button} busy=${busy} onClick=${retry}>${t("Look again, with those I skipped")}<//>`;
  return html`<${Empty} icon="check" title=${t("Nothing is left for you")} action=${action}>${children}<//>`;
}
