// The frame around every page, and the loading of pages.

import { html, loadStyle, useErrorBoundary, useLayoutEffect, useRef } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { project, reloadProject } from "../core/project.js";
import { href, route } from "../core/router.js";
import { PAGES } from "../pages.js";
import { Questions } from "../ui/dialog.js";
import { Button, Empty, Loaded, Page } from "../ui/index.js";
import { Failure } from "../ui/states.js";
import { Toasts } from "../ui/toasts.js";
import { Navigation } from "./navigation.js";

export function App() {
  const { page, params } = route.use();
  const main = useRef();
  const focusMain = () => main.current.focus({ preventScroll: true });
  useLayoutEffect(() => {
    scrollTo(0, 0);
    focusMain();
  }, [page, params.id]);
  return html`
    <${Button} class="skip" onClick=${focusMain}>${t("Skip to the content")}<//>
    <${Navigation} current=${PAGES.get(page)?.under} />
    <main ref=${main} tabindex="-1"><${Routed} key=${page} page=${page} params=${params} /></main>
    <${Questions} />
    <${Toasts} />
  `;
}

function Routed({ page, params }) {
  const view = useLoad(() => load(page), []);
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (fault) return html`<${Failure} error=${fault} onRetry=${() => location.reload()} />`;
  return html`<${Loaded} state=${view}>${(View) => html`<${View} params=${params} />`}<//>`;
}

async function load(page) {
  if (!PAGES.has(page)) return Missing;
  const { folder } = PAGES.get(page);
  const [module] = await Promise.all([
    import(`../${folder}/${page}.js`),
    loadStyle(`${folder}/${folder}.css`),
    project.value ?? reloadProject(),
  ]);
  return module.default;
}

const Missing = () => html`
  <${Page} title=${t("Not found")}>
    <${Empty} title=${t("There is no such page")} action=${html`<${Button} href=${href("start")}>${t("Start")}<//>`} />
  <//>
`;
