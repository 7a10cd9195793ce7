// Between offsets in a text and ranges in the page. Each block's element has its offset as `data-start`.

import { bisect } from "../core/offsets.js";

export const blocksIn = (root) => [...root.querySelectorAll("[data-start]")];

/** The offsets of the part of the browser's selection that lies in the text, if any does. */
export function selectedIn(root, text) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const touched = blocksIn(root).filter((block) => range.intersectsNode(block));
  function offsetOf(block, node, offset, isEnd) {
    const before = new Range();
    before.selectNodeContents(block);
    if (block.contains(node)) before.setEnd(node, offset);
    else if (!isEnd) before.collapse(true);
    return text.toPoints(text.toUnits(Number(block.dataset.start)) + before.toString().length);
  }
  if (!touched.length) return null;
  return {
    start: offsetOf(touched[0], range.startContainer, range.startOffset, false),
    end: offsetOf(touched.at(-1), range.endContainer, range.endOffset, true),
  };
}

export function rangeIn(root, text, { start, end }) {
  const blocks = blocksIn(root);
  function pointAt(offset, isEnd) {
    const isPast = (block) => block.dataset.start < offset + (isEnd ? 0 : 1);
    const block = blocks[Math.max(0, bisect(blocks, isPast) - 1)];
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    let left = Math.max(0, text.toUnits(offset) - text.toUnits(Number(block.dataset.start)));
    for (let node; (node = walker.nextNode()); left -= node.length) if (left <= node.length) return [node, left];
    return [block, block.childNodes.length];
  }
  const range = new Range();
  range.setStart(...pointAt(start, false));
  range.setEnd(...pointAt(end, true));
  return range;
}

/** Tint a range as `::highlight(NAME)` says, until the function that is returned is called. */
export function tint(name, range) {
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
  CSS.highlights.get(name).add(range);
  return () => CSS.highlights.get(name).delete(range);
}

/** Scroll to a range if it is out of sight. It takes some frames, as the blocks around get their true heights. */
export function reveal(range, frames = 5) {
  const block = range.startContainer.parentElement?.closest("[data-start]");
  if (block) block.style.contentVisibility = "visible"; // with its estimated height, the range may lie outside it
  const top = range.getClientRects()[0]?.top;
  if (top === undefined) return;
  if (top < innerHeight / 5 || top > innerHeight * 0.9) scrollBy(0, top - innerHeight * 0.4);
  if (frames) requestAnimationFrame(() => reveal(range, frames - 1));
}
