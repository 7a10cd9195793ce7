// Who is reviewing. A token says so where the project has users; until it has, people just give their name.

import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { prefer, preference } from "../core/preferences.js";
import { Shared } from "../core/shared.js";
import { SignIn } from "../shell/sign-in.js";
import { Button, Dialog, Input } from "../ui/index.js";

const chosen = new Shared(preference("reviewer"));

/** A loading state, whose data are the `name`, and whether it is `free` to choose. */
export function useReviewer() {
  const [state, name] = [useLoad(() => api.get("/review/reviewer"), []), chosen.use()];
  return state.data?.free && name ? { ...state, data: { free: true, name } } : state;
}

export function ReviewerButton({ reviewer }) {
  const [isOpen, setOpen] = useState(false);
  const label = t("Reviewing as {name}. Change the reviewer", reviewer);
  return html`
    <${Button} kind="quiet" icon="person" aria-label=${label} title=${label} onClick=${() => setOpen(true)}>
      ${reviewer.name}
    <//>
    ${isOpen && html`<${reviewer.free ? Naming : SignIn} name=${reviewer.name} onClose=${() => setOpen(false)} />`}
  `;
}

function Naming({ name: current, onClose }) {
  const [name, setName] = useState(current);
  function save() {
    prefer("reviewer", name.trim());
    chosen.set(name.trim());
    onClose();
  }
  return html`
    <${Dialog} title=${t("Who is reviewing?")} onSubmit=${save} onClose=${onClose}>
      <${Input}
        required
        maxlength="100"
        pattern=".*\\S.*"
        label=${t("Your name")}
        hint=${t("Reviews are saved under it. Two people with different names never get the same document at once.")}
        value=${name}
        onChange=${setName}
      />
    <//>
  `;
}
