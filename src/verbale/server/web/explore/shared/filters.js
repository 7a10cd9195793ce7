// Controls whose values live in the page's address.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../../core/html.js";
import { t } from "../../core/language.js";
import { useProject } from "../../core/project.js";
import { go, route, setParams } from "../../core/router.js";
import { Input, SearchBox, Select } from "../../ui/index.js";

const PERIOD = /^(\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?)?$/;

/** Narrowing a list starts it again at its first page. */
export const narrow = (changes, options) => setParams({ ...changes, offset: null }, options);

/** What is being typed, which becomes the parameter `name` after a pause, if it `isWhole`. */
function useTyped(name, isWhole = () => true) {
  const given = route.use().params[name] ?? "";
  const [typed, setTyped] = useState(given);
  const sent = useRef(given);
  useLayoutEffect(() => {
    if (given !== sent.current) setTyped((sent.current = given));
  }, [given]);
  useEffect(() => {
    if (typed === given || !isWhole(typed)) return;
    const timer = setTimeout(() => narrow({ [name]: (sent.current = typed) }, { replace: true }), 200);
    return () => clearTimeout(timer);
  }, [typed]);
  return [typed, setTyped];
}

export function QueryBox({ label }) {
  const [typed, setTyped] = useTyped("q");
  return html`<${SearchBox} label=${label} value=${typed} onChange=${setTyped} />`;
}

function PeriodEnd({ name, label }) {
  const [typed, setTyped] = useTyped(name, (text) => PERIOD.test(text));
  return html`
    <${Input}
      class="period"
      label=${label}
      placeholder=${t("YYYY-MM-DD")}
      title=${t("A year, a month or a day, such as 2024-03")}
      aria-invalid=${!PERIOD.test(typed)}
      value=${typed}
      onChange=${setTyped}
    />
  `;
}

/** The parameters `since` and `until`. */
export const Period = () => html`
  <${PeriodEnd} name="since" label=${t("From")} />
  <${PeriodEnd} name="until" label=${t("To")} />
`;

/** It shows only in a project that has several. */
export function BaseSelect({ base }) {
  const bases = [...new Set(["main", ...useProject().collections.map((each) => each.knowledge_base)])];
  const change = (name) => go(route.value.page, { base: name });
  if (bases.length < 2) return null;
  return html`<${Select} bare label=${t("Knowledge base")} value=${base} options=${bases} onChange=${change} />`;
}
