import { isSignedIn, signIn } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { Button, Dialog, Input } from "../ui/index.js";

/** People who share one machine each work under their own name. */
export function SignIn({ onClose }) {
  const me = useProject()?.me;
  const [token, setToken] = useState("");
  const [enter, busy] = useAction(() => signIn(token.trim()));
  return html`
    <${Dialog} title=${t("Change user")} submit=${t("Sign in")} onSubmit=${enter} ...${{ onClose, busy }}>
      ${me?.role === "editor" && html`<p>${t("Your changes are saved under the name {name}.", me)}</p>`}
      ${me?.role === "reader" && html`<p>${t("As {name} you can read, search and export, but not change.", me)}</p>`}
      <${Input}
        type="password"
        required
        pattern="\\s*[!-~]+\\s*"
        label=${t("Another user's token")}
        hint=${t("This command makes one: verbale users PROJECT --add NAME --role editor")}
        value=${token}
        onChange=${setToken}
      />
      ${isSignedIn() && html`<div><${Button} onClick=${() => signIn(null)}>${t("Sign out")}<//></div>`}
    <//>
  `;
}
