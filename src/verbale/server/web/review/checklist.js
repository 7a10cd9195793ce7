// Questions as a list that can be walked and ticked from the keyboard.

import { classes, html, useLayoutEffect, useMemo, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { useShortcuts } from "../core/shortcuts.js";
import { marksOf } from "../editor/marks.js";
import { Keys, Label } from "../ui/index.js";

const SHOWN = 50;

/** `place` is that of the question in hand, or -1. */
export function Checklist({ title, questions, draft, place, onPlace }) {
  const [marks, list] = [useMemo(() => marksOf(draft.layer), [draft.layer]), useRef()];
  const step = (by) => onPlace((place + by + questions.length) % questions.length);
  const toggle = (at) => {
    onPlace(at);
    draft.change(questions[at].toggle(draft.layer));
  };
  useShortcuts(title, {
    n: [t("Next in the list"), () => step(1)],
    p: [t("Previous in the list"), () => (place < 0 ? onPlace(questions.length - 1) : step(-1))],
    o: [t("Put it in, or take it out"), () => toggle(Math.max(place, 0))],
  });
  useLayoutEffect(() => {
    const row = list.current.querySelector(".current");
    if (row) list.current.scrollTop = row.offsetTop - list.current.clientHeight / 2;
  }, [place]);
  const row = ({ label, text, note, isIn }, at) => html`
    <li class=${classes(at === place && "current")} aria-current=${at === place}>
      <input
        type="checkbox"
        aria-label=${`${label}: ${text}`}
        checked=${isIn(draft.layer, marks)}
        onChange=${() => toggle(at)}
      />
      <button type="button" onClick=${() => onPlace(at)}>
        <span><${Label} name=${label} /> ${text}</span>
        <span class="muted small">${note}</span>
      </button>
    </li>
  `;
  const more = questions.length - Math.max(SHOWN, place + 2);
  return html`
    <section class="checklist">
      <header class="row">
        <h2 class="grow">${title}</h2>
        <span class="muted small" aria-hidden="true"><${Keys} keys="n" /> ${t("next")}</span>
        <span class="muted small" aria-hidden="true"><${Keys} keys="o" /> ${t("in or out")}</span>
      </header>
      <ul ref=${list}>
        ${questions.slice(0, Math.max(SHOWN, place + 2)).map(row)}
      </ul>
      ${more > 0 && html`<p class="muted small">${t("{count} more", { count: more })}</p>`}
    </section>
  `;
}
