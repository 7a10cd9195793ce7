// Modal dialogs. The browser's own element keeps the focus inside, and gives it back afterwards.

import { classes, html, useId, useLayoutEffect, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { Shared } from "../core/shared.js";
import { Button, IconButton } from "./buttons.js";

/** It is open for as long as it is rendered. With `onSubmit` it is a form, whose button says `submit`. */
export function Dialog({ title, onClose, onSubmit, submit, cancel, danger, busy, wide, children }) {
  const [element, id] = [useRef(), useId()];
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  const instead = (handler) => (event) => {
    event.preventDefault();
    if (!busy) handler?.();
  };
  const footer = html`
    <footer class="row">
      <${Button} onClick=${onClose}>${cancel ?? t("Cancel")}<//>
      <${Button} type="submit" kind=${danger ? "danger" : "primary"} busy=${busy}>${submit ?? t("Save")}<//>
    </footer>
  `;
  return html`
    <dialog ref=${element} class=${classes(wide && "wide")} aria-labelledby=${id} onCancel=${instead(onClose)}>
      <form class="stack" onSubmit=${instead(onSubmit)}>
        <h2 id=${id}>${title}</h2>
        ${children} ${onSubmit && footer}
        <${IconButton} class="square dismiss" icon="close" label=${t("Close")} onClick=${onClose} />
      </form>
    </dialog>
  `;
}

const questions = new Shared([]);

/** Resolves to whether the person chose the `action`. */
export const confirm = (question) => new Promise((resolve) => questions.set([...questions.value, [question, resolve]]));

export function Questions() {
  const [first, ...rest] = questions.use();
  if (!first) return null;
  const [{ text, action, ...look }, resolve] = first;
  const answer = (agreed) => () => {
    questions.set(rest);
    resolve(agreed);
  };
  return html`<${Dialog} ...${look} submit=${action} onSubmit=${answer(true)} onClose=${answer(false)}>${text}<//>`;
}
