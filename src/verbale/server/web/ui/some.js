import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { Button } from "./buttons.js";

/** The first of many items, with a button for more. Its child draws one. */
export function Some({ items, first, children }) {
  const [count, setCount] = useState(first);
  const more = html`
    <${Button} kind="quiet" small icon="down" onClick=${() => setCount(4 * count)}>
      ${t("{count} more", { count: items.length - count })}
    <//>
  `;
  return html`${items.slice(0, count).map(children)}${items.length > count && more}`;
}
