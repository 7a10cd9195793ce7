// A text with its annotations, to read and to correct. It shows a layer and reports the next one; it saves nothing.

import { html, loadStyle } from "../core/html.js";
import { t } from "../core/language.js";
import { useShortcuts } from "../core/shortcuts.js";
import { shortcutsFor } from "./commands.js";
import { EventPanel } from "./event-panel.js";
import { EventPicker, Finder, GroupPicker, LabelPicker, LinkPicker } from "./pickers.js";
import { EntityPanel, RejectPanel, SectionPanel } from "./span-panels.js";
import { TextView } from "./text-view.js";
import { Toolbar } from "./toolbar.js";
import { useEditing } from "./use-editing.js";
import { ValueDialog } from "./value-dialog.js";

await Promise.all(["editor/text.css", "editor/panel.css"].map(loadStyle));

const DIALOGS = {
  event: EventPicker,
  find: Finder,
  group: GroupPicker,
  label: LabelPicker,
  link: LinkPicker,
  value: ValueDialog,
};

/** With no `onChange` it is for reading. `focus` is a range to show, `aside` tops the side panel, and `onOpen` gets
 * the `page` or the `time` of the original that a person asks for. */
export function Editor({ collection = "main", document, layer, onChange, focus, aside, onOpen, shortcuts = true }) {
  const editing = useEditing({ collection, document, layer, onChange, focus });
  useShortcuts(t("Annotations"), shortcuts ? shortcutsFor(editing) : {});
  const Open = DIALOGS[editing.dialog?.name];
  return html`
    <div class="editor">
      <div class="editor-columns">
        <div class="sheet">
          <${Toolbar} ...${{ editing, onOpen }} />
          <${TextView} ...${{ editing, document, focus, onOpen }} />
        </div>
        <div class="panel" role="group" aria-label=${t("Annotations")} tabindex="0">
          ${aside}
          <${EventPanel} ...${{ editing, document }} />
          <${RejectPanel} editing=${editing} rejects=${document.rejects} />
          <${EntityPanel} editing=${editing} />
          <${SectionPanel} editing=${editing} />
        </div>
      </div>
      ${Open && html`<${Open} ...${editing.dialog} editing=${editing} onClose=${() => editing.open(null)} />`}
    </div>
  `;
}
