// Short news of what was done, with a way to take it back. A failure stays until it is dismissed.

import { api } from "../core/api.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { Shared } from "../core/shared.js";
import { Button, IconButton } from "./buttons.js";

const MOST = 3;
const toasts = new Shared([]);
let count = 0;

export function toast(text, { undo, tone } = {}) {
  const others = toasts.value.filter((each) => each.text !== text);
  toasts.set([...others, { id: ++count, text, undo, tone }].slice(-MOST));
}

/** For a change in the project's history, which may be null where there was nothing to do. */
export function toastChange(text, change, onUndone) {
  toast(text, { undo: change && (() => api.post(`/history/${change}/undo`).then(onUndone)) });
}

function Toast({ id, text, undo, tone }) {
  const [isHeld, hold] = useState(false);
  const dismiss = () => toasts.set(toasts.value.filter((each) => each.id !== id));
  useEffect(() => {
    const timer = isHeld || tone === "bad" ? null : setTimeout(dismiss, undo ? 10_000 : 4_000);
    return () => clearTimeout(timer);
  }, [isHeld]);
  async function takeBack() {
    dismiss();
    try {
      await undo();
      toast(t("Undone"));
    } catch (error) {
      toast(error.message, { tone: "bad" });
    }
  }
  const [enter, leave] = [() => hold(true), () => hold(false)];
  return html`
    <div class=${classes("toast", tone)} onPointerEnter=${enter} onPointerLeave=${leave} onFocusIn=${enter}>
      <span class="grow">${text}</span>
      ${undo && html`<${Button} small icon="undo" onClick=${takeBack}>${t("Undo")}<//>`}
      <${IconButton} small icon="close" label=${t("Dismiss")} onClick=${dismiss} />
    </div>
  `;
}

export function Toasts() {
  const [shown, element] = [toasts.use(), useRef()];
  useLayoutEffect(() => {
    element.current.hidePopover(); // showing it anew lifts it above any open dialog
    element.current.showPopover();
  }, [shown]);
  return html`
    <div ref=${element} class="toasts" popover="manual" role="status">
      ${shown.map((each) => html`<${Toast} key=${each.id} ...${each} />`)}
    </div>
  `;
}
