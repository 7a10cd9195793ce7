import { classes, html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useProject } from "../core/project.js";
import { go, href } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { NAVIGATION } from "../pages.js";
import { Button, Icon, IconButton } from "../ui/index.js";
import { Help } from "./help.js";
import { Settings } from "./settings.js";
import { SignIn } from "./sign-in.js";

function focusSearch() {
  const box = document.querySelector("main input[type=search]");
  if (box) box.select();
  else go("search");
}

/** A column beside the page or, in a narrow window, a bar that opens as a menu. */
export function Navigation({ current }) {
  const [isOpen, setOpen] = useState(false);
  const [dialog, setDialog] = useState(null);
  const me = useProject()?.me;
  const close = () => setDialog(null);
  useShortcuts(t("Anywhere"), {
    "?": [t("Keyboard shortcuts"), () => setDialog("help")],
    "/": [t("Search"), focusSearch],
    ...Object.fromEntries(NAVIGATION.flat().map(({ key, name, title }) => [`g ${key}`, [title, () => go(name)]])),
  });
  const link = ({ name, title, icon }) => html`
    <li>
      <a href=${href(name)} aria-current=${name === current ? "page" : undefined} onClick=${() => setOpen(false)}>
        <${Icon} name=${icon} />${title}
      </a>
    </li>
  `;
  return html`
    <header class=${classes("sidebar", isOpen && "open")}>
      <div class="brand">
        <a href=${href("start")}><img src="/web/icon.svg" alt="" />Verbale</a>
        <${IconButton} icon="menu" label=${t("Menu")} aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)} />
      </div>
      <nav aria-label=${t("Pages")}>${NAVIGATION.map((group) => html`<ul>${group.map(link)}</ul>`)}</nav>
      <div class="account">
        <${Button} kind="quiet" title=${t("Change user")} onClick=${() => setDialog("user")}>
          <span>${me?.name ?? t("Change user")}</span>
        <//>
        <${IconButton} icon="moon" label=${t("Language and theme")} onClick=${() => setDialog("settings")} />
        <${IconButton} icon="keyboard" label=${t("Keyboard shortcuts")} onClick=${() => setDialog("help")} />
      </div>
    </header>
    ${dialog === "help" && html`<${Help} onClose=${close} />`}
    ${dialog === "user" && html`<${SignIn} onClose=${close} />`}
    ${dialog === "settings" && html`<${Settings} onClose=${close} />`}
  `;
}
