// A text is drawn in blocks, so that a browser lays out only those in sight and an edit redraws only one.

import { bisect } from "../core/offsets.js";

const LENGTH = 4000; // code points in a block, at most
const BREAKS = ["\n\n", "\n", ". ", " "];

/** Ranges that cover the text. The first block of a page has its `page`, and that of a spoken phrase its `time`. */
export function blocksOf(text, { pages = [], cues = [] }) {
  const parts = [...pages.map(({ start, number }) => ({ start, page: number })), ...cues];
  if (parts[0]?.start !== 0) parts.unshift({ start: 0 });
  return parts.flatMap(({ start, page, time }, place) => {
    const [blocks, last] = [[], parts[place + 1]?.start ?? text.length];
    do {
      const end = last - start > LENGTH ? breakBefore(text, start, start + LENGTH) : last;
      blocks.push(blocks.length ? { start, end } : { start, end, page, time });
      start = end;
    } while (start < last);
    return blocks;
  });
}

function breakBefore(text, start, end) {
  const stretch = text.slice(start, end);
  const sign = BREAKS.find((each) => stretch.lastIndexOf(each) > LENGTH / 4);
  return sign ? text.toPoints(text.toUnits(start) + stretch.lastIndexOf(sign) + sign.length) : end;
}

/** For each block, the marks that reach into it. */
export function marksByBlock(blocks, marks) {
  const lists = blocks.map(() => []);
  for (const mark of marks) {
    let place = bisect(blocks, (block) => block.end <= mark.start);
    for (; blocks[place]?.start < mark.end; place++) lists[place].push(mark);
  }
  return lists;
}

/** The block cut wherever a mark starts or ends. Each piece has the marks `over` it, the shortest first, and each of
 * those has a `lane`: its underline lies below those of all the shorter marks that it meets. */
export function piecesOf(block, marks) {
  const inside = marks.flatMap((mark) => [mark.start, mark.end]).filter((at) => block.start < at && at < block.end);
  const cuts = [...new Set([block.start, ...inside, block.end])].sort((one, other) => one - other);
  const pieces = cuts.slice(1).map((end, place) => ({ start: cuts[place], end, over: [] }));
  for (const mark of marks.toSorted((one, other) => one.end - one.start - (other.end - other.start))) {
    const [first, last] = [(each) => each.end <= mark.start, (each) => each.start < mark.end];
    const own = pieces.slice(bisect(pieces, first), bisect(pieces, last));
    const lane = own.reduce((lowest, piece) => Math.max(lowest, piece.over.at(-1)?.lane ?? -1), -1) + 1;
    for (const piece of own) piece.over.push({ mark, lane });
  }
  return pieces;
}
