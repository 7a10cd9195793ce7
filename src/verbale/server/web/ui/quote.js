import { html } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { Text } from "../core/offsets.js";

/** A stretch of a document, from `start` on, with its `marks`. Where two overlap, the first is drawn whole. */
export function Quote({ text: string, start = 0, marks = [] }) {
  const [text, parts] = [new Text(string), []];
  let done = 0;
  for (const mark of marks.toSorted((one, other) => one.start - other.start)) {
    const [from, to] = [Math.max(mark.start - start, done), Math.min(mark.end - start, text.length)];
    if (from >= to) continue;
    const look = mark.label && { class: "hued", style: { "--hue": hueOf(mark.label) }, title: mark.label };
    parts.push(text.slice(done, from), html`<mark ...${look}>${text.slice(from, to)}</mark>`);
    done = to;
  }
  return html`<span class="quote">${parts}${text.slice(done)}</span>`;
}
