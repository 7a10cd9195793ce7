// Selecting in the text. Each hook gives the handlers for its element.

import { useLayoutEffect, useRef } from "../core/html.js";
import { blocksIn, selectedIn } from "./ranges.js";

/** Dragging selects whole words, or with Alt single letters. Clicking again goes through marks that overlap. */
export function useMouse(root, { text, active, select, activate }) {
  const isExact = useRef(false);
  function follow() {
    const range = selectedIn(root.current, text);
    if (range) select(text.tidy(range.start, range.end, isExact.current));
    return range;
  }
  useLayoutEffect(() => {
    document.addEventListener("selectionchange", follow);
    return () => document.removeEventListener("selectionchange", follow);
  }, [text]);

  function onClick({ target }) {
    if (follow() || target.closest(".place")) return;
    const keys = [];
    for (let mark = target.closest("mark"); mark; mark = mark.parentElement.closest("mark"))
      keys.push(mark.dataset.key);
    activate(keys[(keys.indexOf(active?.key) + 1) % keys.length]);
  }
  return { onClick, onPointerDown: (event) => (isExact.current = event.altKey) };
}

/** Left and right go by word and, once something is selected, up and down go by sentence. Shift extends. */
export function useArrows({ text, active, selection, select }) {
  const anchor = useRef(0); // the end of the selection that Shift leaves in place
  function onKeyDown(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const [from, isBySentence] = [selection ?? active, /Up|Down/.test(event.key)];
    if (!step || event.altKey || event.metaKey || (isBySentence && !from)) return;
    event.preventDefault();
    const [first, last] = from
      ? [text.at(from.start), text.at(from.end - 1)]
      : Array(2).fill(firstInSight(event) - step);
    if (anchor.current !== last) anchor.current = first;
    const [own, edge] = [anchor.current === first ? last : first, step > 0 ? last : first];
    const head = event.shiftKey ? own : edge;
    const moved = isBySentence ? text.sentence(head, step) : head + step;
    if (!event.shiftKey || !from) anchor.current = moved;
    select(text.between(anchor.current, moved), { reveal: true });
  }
  function firstInSight({ currentTarget }) {
    const blocks = blocksIn(currentTarget);
    return text.at(Number(blocks.find((block) => block.getBoundingClientRect().bottom > 0)?.dataset.start ?? 0));
  }
  return { onKeyDown };
}
