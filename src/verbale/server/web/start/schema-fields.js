// The parts of the schema's form. Each gets an `item`, and reports the fields that change.

import { html, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { binder, Button, Card, Checkbox, IconButton, Input, Select, TextArea } from "../ui/index.js";
import { newItem } from "./schema-draft.js";

const TYPES = [
  ["text", t("Text")],
  ["category", t("Category")],
  ["integer", t("Whole number")],
  ["date", t("Date")],
  ["money", t("Sum of money")],
  ["place", t("Place")],
];
const PICKS = [
  ["", t("The most reported")],
  ["latest", t("The latest")],
  ["most_specific", t("The most specific")],
  ["highest", t("The highest")],
];
const LEVELS = [
  ["", t("The most specific")],
  ["country", t("Country")],
  ["region", t("Region")],
  ["town", t("Town")],
];

/** Words with semicolons between them. What is typed stays as it is, while the list follows it. */
function Words({ value = [], onChange, ...rest }) {
  const [typed, setTyped] = useState(value.join("; "));
  function change(text) {
    setTyped(text);
    onChange(
      text
        .split(";")
        .map((word) => word.trim())
        .filter(Boolean),
    );
  }
  return html`<${Input} hint=${t("Part them with semicolons")} value=${typed} onChange=${change} ...${rest} />`;
}

/** `Item` draws each. The button adds one with the `fresh` fields. */
export function Items({ value: items, onChange, Item, adding, fresh }) {
  const one = (item) => {
    const change = (fields) => onChange(items.map((each) => (each === item ? { ...item, ...fields } : each)));
    const remove = () => onChange(items.filter((each) => each !== item));
    const removal = html`<${IconButton} icon="trash" label=${t("Remove {name}", item)} onClick=${remove} />`;
    return html`<${Item} key=${item.key} bound=${binder(item, change)} ...${{ item, change, removal }} />`;
  };
  const add = () => onChange([...items, newItem(fresh)]);
  return html`${items.map(one)}<div><${Button} small icon="plus" onClick=${add}>${adding}<//></div>`;
}

const focusIfEmpty = (element) => element?.querySelector("input:placeholder-shown[required]")?.focus();

/** A name, a definition and one more field in a line, with the rest folded away. */
function Line({ item, bound, removal, beside, more, children }) {
  const [isOpen, setOpen] = useState(false);
  const label = t("More about {name}", item);
  return html`
    <div class="schema-item" ref=${focusIfEmpty}>
      <div class="line">
        <${Input} bare required label=${t("Name")} placeholder=${t("Name")} ...${bound("name")} />
        <${Input}
          bare
          label=${t("Definition")}
          placeholder=${t("What it is, in a sentence")}
          ...${bound("definition")}
        />
        ${beside}
        <${IconButton}
          icon=${isOpen ? "up" : "down"}
          label=${label}
          aria-expanded=${isOpen}
          onClick=${() => setOpen(!isOpen)}
        />
        ${removal}
      </div>
      ${children}
      ${
        isOpen &&
        html`
        <div class="grid more"><${TextArea} label=${t("Guidelines")} rows="2" ...${bound("guidelines")} />${more}</div>
      `
      }
    </div>
  `;
}

const exclusions = (bound) => html`<${Words} label=${t("Words that never count")} ...${bound("exclude")} />`;

export const EntityType = (props) => html`<${Line} ...${props} more=${exclusions(props.bound)} />`;

function Role(props) {
  const { bound } = props;
  const count = (name, one, many) => ({
    options: [
      ["", many],
      ["one", one],
    ],
    ...bound(name),
  });
  const beside = html`
    <${Select} bare label=${t("How many")} ...${count("fillers", t("Only one"), t("One or more"))} />
  `;
  const spans = count("spans", t("One stretch of text"), t("Several, such as a name and an age"));
  const more = html`<${Select} label=${t("Each is made of")} ...${spans} />${exclusions(bound)}`;
  return html`<${Line} ...${{ ...props, beside, more }} />`;
}

/** Another type takes away the settings that belonged to the old one. */
function Variable(props) {
  const { item, bound, change } = props;
  const type = item.type ?? "text";
  const [described] = useState(item.categories); // a name that is typed again gets its definition back
  const retype = (next) => change({ type: next, categories: null, several: null, level: null, pick: null });
  const beside = html`<${Select} bare label=${t("Type")} options=${TYPES} value=${type} onChange=${retype} />`;
  const categorise = (names) =>
    change({ categories: Object.fromEntries(names.map((name) => [name, described?.[name] ?? {}])) });
  const categories = html`
    <div class="row more">
      <${Words}
        class="grow"
        label=${t("Categories")}
        required
        value=${Object.keys(item.categories ?? {})}
        onChange=${categorise}
      />
      <${Checkbox} label=${t("Several at once")} checked=${item.several} onChange=${bound("several").onChange} />
    </div>
  `;
  const picks = ["integer", "money", "date"].includes(type) ? PICKS : PICKS.slice(0, -1);
  const more = html`
    <${Words} label=${t("Words that announce it")} ...${bound("keywords")} />
    <${Select} label=${t("Where documents disagree, take")} options=${picks} ...${bound("pick")} />
    ${type === "place" && html`<${Select} label=${t("Kind of place")} options=${LEVELS} ...${bound("level")} />`}
  `;
  return html`<${Line} ...${{ ...props, beside, more }}>${type === "category" && categories}<//>`;
}

const heading = (title, about) => html`<div><h3>${title}</h3><p class="muted small">${about}</p></div>`;

export function EventType(props) {
  const { item, bound } = props;
  const counts = [
    ["", t("One per document")],
    ["many", t("Several per document")],
  ];
  const beside = html`<${Select} bare label=${t("How many")} options=${counts} ...${bound("per_document")} />`;
  const more = html`<${Words} label=${t("Words that announce it")} ...${bound("keywords")} />`;
  return html`
    <${Card} title=${t("Type of event")}>
      <${Line} ...${{ ...props, beside, more }} />
      ${heading(t("Roles"), t("Who or what takes part, in the text's own words."))}
      <div class="schema-items"><${Items} Item=${Role} adding=${t("Add a role")} ...${bound("roles")} /></div>
      ${heading(t("Values"), t("What can be counted and compared, such as a date or a sum."))}
      <div class="schema-items"><${Items} Item=${Variable} adding=${t("Add a value")} ...${bound("values")} /></div>
    <//>
  `;
}
