import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { prefer } from "../core/preferences.js";
import { shortcutGroups, singleKeysAct } from "../core/shortcuts.js";
import { Checkbox, Dialog, Keys } from "../ui/index.js";

/** Keys that do the same share a line. */
function Group({ title, keys }) {
  const line = ([description, alike]) => html`
    <div>
      <dt>${description}</dt>
      <dd>${alike.map(([own]) => html`<${Keys} keys=${own} />`)}</dd>
    </div>
  `;
  return html`
    <section>
      <h3>${title}</h3>
      <dl>${[...Map.groupBy(keys, ([, [description]]) => description)].map(line)}</dl>
    </section>
  `;
}

/** The shortcuts that apply now. */
export const Help = ({ onClose }) => html`
  <${Dialog} title=${t("Keyboard shortcuts")} onClose=${onClose} wide>
    <${Checkbox}
      label=${t("Let single keys act as shortcuts")}
      defaultChecked=${singleKeysAct()}
      onChange=${(isOn) => prefer("keys", isOn ? "on" : "off")}
    />
    <div class="shortcuts">${shortcutGroups().map((group) => html`<${Group} ...${group} />`)}</div>
  <//>
`;
