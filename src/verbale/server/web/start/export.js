import { api } from "../core/api.js";
import { html, useState } from "../core/html.js";
import { language, t } from "../core/language.js";
import { useAction } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { binder, Button, Card, Checkbox, Input, Page, Select } from "../ui/index.js";

const FORMATS = [
  ["xlsx", t("Excel workbook")],
  ["csv", "CSV"],
  ["jsonl", t("JSON Lines, with every offset")],
  ["html", t("A report to open in a browser")],
  ["gatenlp", "GateNLP"],
  ["doccano", "doccano"],
  ["conll", "CoNLL"],
];

/** Where decimals have a comma, spreadsheets part their columns with a semicolon. */
const DELIMITER = language === "it" ? ";" : ",";

/** A card whose fields are the `query` of one download. */
function Download({ title, about, path, query, children }) {
  const [download, busy] = useAction(() => api.download(path, { query }));
  function onSubmit(event) {
    event.preventDefault();
    download();
  }
  return html`
    <${Card} title=${title}>
      <form class="stack grow" aria-label=${title} onSubmit=${onSubmit}>
        <p class="muted">${about}</p>
        ${children}
        <div class="last"><${Button} type="submit" icon="download" busy=${busy}>${t("Download")}<//></div>
      </form>
    <//>
  `;
}

export default function Export() {
  const { collections, canEdit, schema } = useProject();
  const [form, setForm] = useState({ format: "xlsx", table: "xlsx" });
  const bound = binder(form, setForm);
  const { format, collection, reviewed, table, title, authors = "" } = form;
  const names = [["", t("All")], ...collections.map(({ name }) => name)];
  const incidents = html`
    <${Download}
      title=${t("Incidents")}
      about=${t("A row for each incident, with its values and their sources.")}
      path="/incident-table"
      query=${{ format: table }}
    >
      <${Select} label=${t("Format")} options=${FORMATS.slice(0, 2)} ...${bound("table")} />
    <//>
  `;
  return html`
    <${Page} title=${t("Export")}>
      <div class="grid" style=${{ "--column": "22rem" }}>
        <${Download}
          title=${t("Documents")}
          about=${t("Each document, with what was found in it and corrected.")}
          path="/export"
          query=${{ format, collection, reviewed, delimiter: format === "csv" ? DELIMITER : null }}
        >
          <${Select} label=${t("Format")} options=${FORMATS} ...${bound("format")} />
          ${
            collections.length > 1 &&
            html`<${Select} label=${t("Collection")} options=${names} ...${bound("collection")} />`
          }
          <${Checkbox}
            label=${t("Only those that were reviewed")}
            checked=${reviewed}
            onChange=${bound("reviewed").onChange}
          />
        <//>
        ${schema?.events && incidents}
        <${Download}
          title=${t("A data set to cite")}
          about=${t("The project as it is today, with a codebook, a citation and checksums.")}
          path="/dataset"
          query=${{ title, author: authors.split(";").map((name) => name.trim()) }}
        >
          <${Input} label=${t("Title")} required ...${bound("title")} />
          <${Input} label=${t("Authors")} hint=${t("Part them with semicolons")} ...${bound("authors")} />
        <//>
        ${
          canEdit &&
          html`
          <${Download}
            title=${t("Backup")}
            about=${t("Everything, with the history, the originals and the models.")}
            path="/backup"
          />
        `
        }
      </div>
    <//>
  `;
}
