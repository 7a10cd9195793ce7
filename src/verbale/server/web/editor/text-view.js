// The text with its marks. It reports what is selected, with the mouse or the arrow keys, and which mark is clicked.

import { duration } from "../core/format.js";
import { classes, html, useLayoutEffect, useMemo, useRef } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { t } from "../core/language.js";
import { Button } from "../ui/index.js";
import { blocksOf, marksByBlock, piecesOf } from "./blocks.js";
import { rangeIn, reveal, selectedIn, tint } from "./ranges.js";

const LOWEST_LANE = 3;

export function TextView({ editing, document: record, focus, onOpen }) {
  const { text, marks, active, selection, wanted, event, layer } = editing;
  const root = useRef();
  const blocks = useMemo(() => blocksOf(text, record), [text]);
  const byBlock = useMemo(
    () =>
      marksByBlock(
        blocks,
        marks.filter((mark) => mark.kind !== "section"),
      ),
    [blocks, marks],
  );
  const rangeOf = (span) => rangeIn(root.current, text, span);

  const passages = (layer.events?.length > 1 && event?.passages) || [];
  const tints = { found: [focus, active?.kind === "section" && active], passage: passages, selected: [selection] };
  useLayoutEffect(() => {
    const tinted = Object.entries(tints).flatMap(([name, spans]) => spans.filter(Boolean).map((span) => [name, span]));
    const removers = tinted.map(([name, span]) => tint(name, rangeOf(span)));
    return () => removers.forEach((remove) => remove());
  });
  useLayoutEffect(() => void (focus && reveal(rangeOf(focus))), [focus?.start, focus?.end]);
  useLayoutEffect(() => {
    if (!wanted) return;
    reveal(rangeOf(wanted));
    if (document.activeElement.matches("body, main")) root.current.focus({ preventScroll: true }); // for the arrows
  }, [wanted]);

  const block = (each, place) => {
    const own = byBlock[place];
    const activeKey = own.includes(active) ? active.key : null;
    return html`
      ${(each.page || each.time !== undefined) && html`<${Place} ...${each} onOpen=${onOpen} />`}
      <${Block} text=${text} block=${each} marks=${own} activeKey=${activeKey} />
    `;
  };
  return html`
    <div
      ref=${root}
      class=${classes("text prose", blocks.length > 3 && "long", record.cues?.length && "spoken")}
      role="group"
      aria-label=${t("The text")}
      lang=${/^[a-z]{2}$/.exec(record.meta?.lang)?.[0]}
      tabindex="0"
      ...${useMouse(root, editing)}
      ...${useArrows(editing)}
    >
      ${blocks.map(block)}
    </div>
  `;
}

/** Where a page or a phrase of the original begins. */
function Place({ page, time, onOpen }) {
  const name = page ? t("Page {page}", { page }) : duration(time);
  const open = html`
    <${Button}
      kind="quiet"
      small
      icon=${page ? "document" : "play"}
      tabindex="-1"
      onClick=${() => onOpen({ page, time })}
    >
      ${name}
    <//>
  `;
  return html`<div class="place muted">${onOpen ? open : name}</div>`;
}

function Block({ text, block, marks, activeKey }) {
  const look = marks.map(({ key, label, start, end, isDoubtful }) => [key, label, start, end, isDoubtful]).join();
  const wrap =
    (piece) =>
    (inner, { mark, lane }) => html`
    <mark
      class=${classes("hued", mark.isDoubtful && "doubtful", mark.key === activeKey && "active")}
      style=${{ "--hue": hueOf(mark.label), "--lane": Math.min(lane, LOWEST_LANE) }}
      data-key=${mark.key}
      data-label=${mark.end === piece.end ? mark.label : undefined}
    >${inner}</mark>
  `;
  const draw = (piece) => piece.over.reduce(wrap(piece), text.slice(piece.start, piece.end));
  return useMemo(
    () => html`<div class="block" dir="auto" data-start=${block.start}>${piecesOf(block, marks).map(draw)}</div>`,
    [block, look, activeKey],
  );
}

/** Dragging selects whole words, or with Alt single letters. Clicking again goes through marks that overlap. */
function useMouse(root, { text, active, select, activate }) {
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
function useArrows({ text, active, selection, select }) {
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
    const blocks = [...currentTarget.querySelectorAll("[data-start]")];
    return text.at(Number(blocks.find((block) => block.getBoundingClientRect().bottom > 0)?.dataset.start ?? 0));
  }
  return { onKeyDown };
}
