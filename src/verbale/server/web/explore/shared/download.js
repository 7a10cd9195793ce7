import { html, useState } from "../../core/html.js";
import { language, t } from "../../core/language.js";
import { useAction } from "../../core/loading.js";
import { Button, Dialog, Select } from "../../ui/index.js";

const FORMATS = { xlsx: "Excel (.xlsx)", csv: "CSV", parquet: "Parquet", jsonl: "JSON Lines" };

/** A button that asks for a format, and calls `save` with it and with the delimiter that the reader's Excel expects. */
export function Download({ save, formats = Object.keys(FORMATS), disabled }) {
  const [isOpen, setOpen] = useState(false);
  const [format, setFormat] = useState("xlsx");
  const [submit, isSaving] = useAction(async () => {
    await save({ format, delimiter: language === "it" && format === "csv" ? ";" : "," });
    setOpen(false);
  });
  const options = formats.map((name) => [name, FORMATS[name]]);
  const dialog = html`
    <${Dialog} title=${t("Export")} submit=${t("Download")} busy=${isSaving} onSubmit=${submit}
      onClose=${() => setOpen(false)}>
      <${Select} label=${t("Format")} value=${format} options=${options} onChange=${setFormat} />
    <//>
  `;
  return html`
    <${Button} icon="download" disabled=${disabled} onClick=${() => setOpen(true)}>${t("Export")}<//>
    ${isOpen && dialog}
  `;
}
