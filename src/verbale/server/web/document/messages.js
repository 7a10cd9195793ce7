// Messages as bubbles, under their days. Times are those of the export's own clock.

import { date, shortened } from "../core/format.js";
import { classes, html } from "../core/html.js";
import { hueOf } from "../core/labels.js";
import { t } from "../core/language.js";
import { href } from "../core/router.js";
import { marksOf } from "../editor/marks.js";
import { Badge, Icon, IconButton, Quote } from "../ui/index.js";

const SHOWN = 600; // characters of an attachment's text

/** An export does not say whose phone it is from. Between two people, the one that the chat is not named after is put
 * on the right. */
function ownerOf({ participants, title }) {
  return participants.length === 2 ? participants.findLast(({ name }) => name !== title).name : null;
}

export function Messages({ items, chat, around, found }) {
  const owner = ownerOf(chat);
  const alone = (record) => href("document", { collection: chat.collection, id: record.id, alone: 1 });
  function quote(record, length = Infinity) {
    const text = shortened(record.text, length);
    const marks = record.id === around && found ? [found] : marksOf(record);
    return html`<${Quote} text=${text} marks=${marks} />`;
  }
  const attachment = (record) => html`
    <div class="attachment">
      <a href=${alone(record)}>
        <${Icon} name=${record.cues ? "play" : "document"} /> ${String(record.meta.source ?? record.id)
          .split("/")
          .at(-1)}
      </a>
      <p dir="auto">${quote(record, SHOWN)}</p>
    </div>
  `;

  function bubble({ document: record, attachments }, place) {
    const { kind, sender, time, time_text: timeText, date: day, placeholder, deleted } = record.meta;
    const before = items[place - 1]?.document.meta ?? {};
    const isWanted = [record, ...attachments].some(({ id }) => id === around);
    const isNewDay = day && day !== before.date;
    const heading = isNewDay && html`<li class="day"><${Badge}>${date(day)}<//></li>`;
    if (kind === "system")
      return html`${heading}<li class=${classes("bubble system", isWanted && "wanted")}>${quote(record)}</li>`;
    const isFirst = isNewDay || sender !== before.sender;
    return html`
      ${heading}
      <li
        class=${classes("bubble hued", sender === owner && "own", isFirst && "first", isWanted && "wanted")}
        style=${{ "--hue": hueOf(sender) }}
      >
        <strong class=${isFirst ? "" : "unseen"}>${sender}</strong>
        <p dir="auto" class=${placeholder ? "muted" : ""}>${quote(record)}</p>
        ${attachments.map(attachment)}
        <span class="muted stamp">
          ${deleted && html`<${Badge} tone="bad">${t("Deleted")}<//>`} ${time?.slice(11, 16) ?? timeText}
        </span>
        <${IconButton} small icon="edit" label=${t("Open this message")} href=${alone(record)} />
      </li>
    `;
  }
  return html`<ol class="plain messages" aria-label=${t("Messages")}>${items.map(bubble)}</ol>`;
}
