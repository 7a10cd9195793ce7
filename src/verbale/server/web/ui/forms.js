// Labelled fields. `onChange` gets the value, and `bare` leaves the label to screen readers.

import { classes, html, useId } from "../core/html.js";
import { Icon } from "./icons.js";

/** Browsers may send what they check for spelling to their maker, so nothing is checked. */
function Field({ tag, label, hint, bare, onChange, class: own, children, ...rest }) {
  const id = useId();
  const onInput = (event) => onChange?.(event.target.value);
  return html`
    <div class=${classes("field", own)}>
      <label for=${id} class=${bare ? "unseen" : ""}>${label}</label>
      <${tag}
        id=${id}
        aria-describedby=${hint ? `${id}-hint` : undefined}
        spellcheck=${false}
        onInput=${onInput}
        ...${rest}
      >
        ${children}
      <//>
      ${hint && html`<p id="${id}-hint" class="muted small">${hint}</p>`}
    </div>
  `;
}

export const Input = ({ value, ...rest }) =>
  html`<${Field} tag="input" autocomplete="off" value=${value ?? ""} ...${rest} />`;

/** While a year is being typed it passes through 0002 and 0020, which are not reported. */
export const DayInput = ({ onChange, ...rest }) =>
  html`<${Input} type="date" max="9999-12-31" onChange=${(day) => day.startsWith("0") || onChange(day)} ...${rest} />`;

/** Gives the `value` and the `onChange` of a field, by its name in `values`. `change` gets all of them. */
export const binder = (values, change) => (name) => ({
  value: values[name],
  onChange: (value) => change({ ...values, [name]: value }),
});

export const TextArea = ({ value, ...rest }) => html`<${Field} tag="textarea" value=${value ?? ""} ...${rest} />`;

/** Each option is a value, or a value and its text. */
export function Select({ options, value, ...rest }) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return html`
    <${Field} tag="select" value=${value ?? ""} ...${rest}>
      ${pairs.map(([own, text]) => html`<option value=${own}>${text}</option>`)}
    <//>
  `;
}

export const Checkbox = ({ label, bare, onChange, ...rest }) => html`
  <label class="checkbox">
    <input type="checkbox" onChange=${(event) => onChange(event.target.checked)} ...${rest} />
    <span class=${bare ? "unseen" : ""}>${label}</span>
  </label>
`;

export const SearchBox = ({ label, ...rest }) => html`
  <div class="search-box">
    <${Icon} name="search" />
    <${Input} type="search" bare label=${label} placeholder=${label} ...${rest} />
  </div>
`;
