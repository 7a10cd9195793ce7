import { html, useState } from "../core/html.js";
import { language, LANGUAGES, setLanguage, t } from "../core/language.js";
import { prefer, preference } from "../core/preferences.js";
import { Dialog, Tabs } from "../ui/index.js";

const THEMES = { system: t("As the system"), light: t("Light"), dark: t("Dark") };
const root = document.documentElement;

root.dataset.theme = preference("theme") ?? "system";

export function Settings({ onClose }) {
  const [theme, setTheme] = useState(root.dataset.theme);
  function choose(name) {
    setTheme((root.dataset.theme = name));
    prefer("theme", name);
  }
  return html`
    <${Dialog} title=${t("Language and theme")} onClose=${onClose}>
      <${Tabs} label=${t("Language")} value=${language} options=${Object.entries(LANGUAGES)} onChange=${setLanguage} />
      <${Tabs} label=${t("Theme")} value=${theme} options=${Object.entries(THEMES)} onChange=${choose} />
      <p class="muted small">${t("All that these pages do, a program can do too:")} <a href="/api">REST API</a></p>
    <//>
  `;
}
