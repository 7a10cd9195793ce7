// The text with its marks. It reports what is selected, with the mouse or the arrow keys, and which mark is clicked.

import { duration } from "../core/format.js";
import { classes, html, useLayoutEffect, useMemo, useRef, useState } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { t } from "../core/language.js";
import { Button } from "../ui/index.js";
import { blocksOf, marksByBlock, piecesOf } from "./blocks.js";
import { blocksIn, rangeIn, reveal, tint } from "./ranges.js";
import { useArrows, useMouse } from "./selecting.js";

const LOWEST_LANE = 3;
const FIRST_BLOCKS = 3;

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
  const approached = useApproached(root, blocks);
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
    const isWanted = [focus, wanted].some((span) => span?.start < each.end && each.start < span.end);
    const own = place < FIRST_BLOCKS || isWanted || approached.has(each.start) ? byBlock[place] : [];
    const activeKey = own.includes(active) ? active.key : null;
    return html`
      ${(each.page || each.time !== undefined) && html`<${Place} ...${each} onOpen=${onOpen} />`}
      <${Block} text=${text} block=${each} marks=${own} activeKey=${activeKey} />
    `;
  };
  return html`
    <div
      ref=${root}
      class=${classes("text prose", blocks.length > FIRST_BLOCKS && "long", record.cues?.length && "spoken")}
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

/** The starts of the blocks that have been near the screen. Any other is plain text, which is quick to draw. */
function useApproached(root, blocks) {
  const [starts, setStarts] = useState(new Set());
  useLayoutEffect(() => {
    function note(entries) {
      const near = entries.filter((entry) => entry.isIntersecting).map(({ target }) => Number(target.dataset.start));
      if (near.length) setStarts((known) => new Set([...known, ...near]));
    }
    const observer = new IntersectionObserver(note, { rootMargin: "150% 0px" });
    for (const block of blocksIn(root.current).slice(FIRST_BLOCKS)) observer.observe(block);
    return () => observer.disconnect();
  }, [blocks]);
  return starts;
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
