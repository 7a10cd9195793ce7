// A conversation in which every answer has its evidence.

import { api } from "../core/api.js";
import { html, useLayoutEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { Shared } from "../core/shared.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Checkbox, Empty, Input, Loaded, Page } from "../ui/index.js";
import { Answer } from "./ask/answer.js";
import { Scope, scopeOf } from "./ask/scope.js";

const REMEMBERED = 6; // turns that a follow-up may refer to

/** The turns of each scope. They outlast a look at the evidence, and are stored nowhere. */
const conversations = new Shared({});

export default function Ask({ params }) {
  const { canEdit } = useProject();
  const scope = scopeOf(params);
  const key = JSON.stringify(scope);
  const turns = conversations.use()[key] ?? [];
  const setTurns = (next) => conversations.set({ ...conversations.value, [key]: next });
  const { data: means } = useLoad(() => api.get("/ask"), []);
  const [typed, setTyped] = useState("");
  const [allowsRemote, allowRemote] = useState(false);
  const form = useRef();
  const focus = () => form.current.querySelector("input").focus({ preventScroll: true });
  useLayoutEffect(() => void focus(), [key]);
  useShortcuts(t("Ask"), { a: [t("Ask a question"), focus] });

  function onSubmit(event) {
    event.preventDefault();
    if (!typed.trim()) return;
    const earlier = turns.flatMap((turn) => turn.answer ?? []).slice(-REMEMBERED);
    const history = earlier.map(({ question, rewritten, answers }) => ({ question: rewritten ?? question, answers }));
    setTurns([
      ...turns,
      { body: { question: typed.trim(), history, ...scope, ...(allowsRemote && { allow_remote: true }) } },
    ]);
    setTyped("");
  }
  const usesLlm = means?.llm && (!means.remote || allowsRemote);
  const restart = html`<${Button} icon="plus" onClick=${() => (setTurns([]), focus())}>${t("New conversation")}<//>`;
  const turn = (each, place) => html`<${Turn} key="${key} ${place}" turn=${each} isLast=${each === turns.at(-1)} />`;
  return html`
    <${Page} title=${t("Ask")} subtitle=${html`<${Scope} params=${params} />`} actions=${turns.length > 0 && restart}>
      <div class="conversation stack" role="log" aria-label=${t("Conversation")}>
        ${turns.length
          ? turns.map(turn)
          : html`<${Empty} icon="question" title=${t("Ask in your own words")}>
              ${t("Every answer comes with the text or the facts that it rests on. Where there are none, it says so.")}
            <//>`}
      </div>
      <form class="asking" ref=${form} onSubmit=${onSubmit}>
        <div class="row">
          <${Input} bare class="grow" label=${t("Question")} spellcheck=${false} value=${typed} onChange=${setTyped}
            placeholder=${usesLlm && turns.length ? t("Ask a follow-up") : t("Ask a question")} />
          <${Button} type="submit" kind="primary" keys="Enter">${t("Ask")}<//>
        </div>
        ${means?.remote &&
          canEdit &&
        html`<${Checkbox} checked=${allowsRemote} onChange=${allowRemote}
          label=${t("Send questions and passages to {name}, which is on another machine", { name: means.llm })} />`}
        <p class="muted small">
          ${usesLlm
            ? t("Answers are written by {name}, and each quote is checked against its document.", { name: means.llm })
            : t("No language model is in use, so each question must stand by itself.")}
        </p>
      </form>
    <//>
  `;
}

/** A turn keeps its reply, so that coming back to the page does not ask again. */
function Turn({ turn, isLast }) {
  const state = useLoad(async () => {
    if (turn.answer) return turn.answer;
    turn.reply ??= api.post("/ask", turn.body).finally(() => (turn.reply = null));
    return (turn.answer = await turn.reply);
  }, []);
  const element = useRef();
  useLayoutEffect(() => {
    if (isLast) element.current.scrollIntoView({ block: "start" });
  }, [state.loading]);
  return html`
    <article class="turn stack" ref=${element}>
      <h2>${turn.body.question}</h2>
      <${Loaded} state=${state}>${(answer) => html`<${Answer} answer=${answer} />`}<//>
    </article>
  `;
}
