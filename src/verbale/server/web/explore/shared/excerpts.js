// Quotations from documents. Each opens its text at the words that it marks.

import { date } from "../../core/format.js";
import { html } from "../../core/html.js";
import { documentHref } from "../../core/router.js";
import { Quote } from "../../ui/index.js";

/** A day, and the hour where a message has one. It stays on the clock of its export. */
export const when = (text) => [date(text), /T(\d\d:\d\d)/.exec(text ?? "")?.[1]].filter(Boolean).join(", ");

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** `place` has the `collection`, the `document` and perhaps the `set`. `label` colours the marks. */
export function Excerpt({ place, quote: { snippet, highlights, continues }, label, ...rest }) {
  const { start, end } = highlights[0] ?? {};
  const href = documentHref({ collection: place.collection, id: place.document, set: place.set, start, end });
  const marks = highlights.map((span) => ({ ...span, label }));
  return html`
    <a class="excerpt" href=${href} draggable=${false} ...${rest}>
      ${snippet.start > 0 && "…"}<${Quote} text=${snippet.text || "…"} start=${snippet.start} marks=${marks} />
      ${continues && "\u00a0…"}
    </a>
  `;
}

/** A document's name, over some of its quotations. An `href` leads elsewhere than to the document. */
export const Cited = ({ place, href, title, about, children }) => html`
  <li class="cited">
    <div class="row">
      <a class="grow" href=${href ?? documentHref({ collection: place.collection, id: place.document })}>
        ${title || place.document}
      </a>
      <span class="muted small">${about}</span>
    </div>
    ${children}
  </li>
`;
