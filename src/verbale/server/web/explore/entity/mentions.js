// An entity's mentions in context, by document. Those that are ticked, or dragged, can be split off.

import { html } from "../../core/html.js";
import { t } from "../../core/language.js";
import { Checkbox } from "../../ui/index.js";
import { Cited, Excerpt, when } from "../shared/excerpts.js";

/** The annotation sets whose mentions count: the main one, and that of a chat's participants. */
export const SETS = ["main", "participants"];

/** `onDrag` gets the mentions that are being dragged, and null when they are let go. */
export function Mentions({ mentions, type, selection, onDrag }) {
  function row(mention) {
    function onDragStart(event) {
      event.dataTransfer.setData("text/plain", mention.text || " ");
      onDrag(selection.has(mention) ? selection.items : [mention]);
    }
    const tick = html`
      <span class="grip" aria-hidden="true">⠿</span>
      <${Checkbox} bare data-row checked=${selection && selection.has(mention)}
        label=${t("Select “{text}” in {document}", { text: mention.text, document: mention.title || mention.document })}
        onChange=${(isChosen) => selection.set([mention], isChosen)} />
    `;
    return html`
      <div class="mention" key=${mention.uri}
        ...${selection && { draggable: true, onDragStart, onDragEnd: () => onDrag(null) }}>
        ${selection && tick}
        ${mention.quote
          ? html`<${Excerpt} place=${mention} quote=${mention.quote} label=${type} data-row=${!selection || null} />`
          : html`<span class="muted">${t("Takes part in this chat.")}</span>`}
      </div>
    `;
  }
  const byDocument = Map.groupBy(mentions, ({ collection, document }) => JSON.stringify([collection, document]));
  const cited = ([key, own]) =>
    html`<${Cited} key=${key} place=${own[0]} title=${own[0].title} about=${when(own[0].date)}>${own.map(row)}<//>`;
  return html`<ul class="plain">${[...byDocument].map(cited)}</ul>`;
}
