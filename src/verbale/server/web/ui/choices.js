// A box to type in, over a list that the arrow keys walk through.

import { html, useId, useLayoutEffect, useRef, useState } from "../core/html.js";
import { SearchBox } from "./forms.js";

/** Each choice has its `content` and a `pick` function. While the choices are `stale`, Enter waits for the new ones. */
export function Choices({ label, query, onQuery, choices, stale, empty }) {
  const [id, element] = [useId(), useRef()];
  const [moved, setMoved] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const active = Math.max(0, Math.min(moved, choices.length - 1));

  useLayoutEffect(() => element.current.querySelector("input").select(), []);
  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);
  useLayoutEffect(() => {
    if (!isEntered || stale) return;
    setEntered(false);
    choices[active]?.pick();
  });

  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setMoved((active + step + choices.length) % (choices.length || 1));
    else if (event.key === "Enter") setEntered(true);
    else return;
    event.preventDefault();
  }
  function onChange(text) {
    setMoved(0);
    onQuery(text);
  }
  const option = ({ content, pick }, place) =>
    html`<li id="${id}-${place}" role="option" aria-selected=${place === active} onClick=${pick}>${content}</li>`;
  return html`
    <div class="choices" ref=${element}>
      <${SearchBox}
        type="text"
        role="combobox"
        aria-expanded=${choices.length > 0}
        aria-controls=${id}
        aria-activedescendant=${choices.length ? `${id}-${active}` : undefined}
        autofocus
        ...${{ label, onChange, onKeyDown, value: query }}
      />
      <ul id=${id} role="listbox" aria-label=${label} hidden=${!choices.length}>${choices.map(option)}</ul>
      ${!choices.length && !stale && html`<p class="muted">${empty}</p>`}
    </div>
  `;
}
