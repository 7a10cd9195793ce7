import { classes, html } from "../core/html.js";
import { t } from "../core/language.js";
import { Icon } from "../ui/index.js";

/** One of the numbered cards of the start page. */
export const Step = ({ title, isDone, actions, children }) => html`
  <li class=${classes("card step", isDone && "done")}>
    <header class="row">
      <span class="step-number" role="img" aria-label=${isDone ? t("Done") : t("To do")}>
        ${isDone && html`<${Icon} name="check" />`}
      </span>
      <h2 class="grow">${title}</h2>
      ${actions}
    </header>
    ${children}
  </li>
`;
