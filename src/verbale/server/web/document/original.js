// The file that a document was read from. It may be hostile, so the browser never opens it as a page: a PDF is drawn
// by the server, pictures and sound go to an <img> or an <audio> under a type chosen here, and the rest is only saved.

import { api, paths } from "../core/api.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../core/html.js";
import { t } from "../core/language.js";
import { useAction, useLoad } from "../core/loading.js";
import { Button, Dialog, Loaded, Notice, Paging } from "../ui/index.js";

const PICTURES = { png: "png", jpg: "jpeg", jpeg: "jpeg", webp: "webp", bmp: "bmp" };
const SOUNDS = { wav: "wav", flac: "flac", mp3: "mpeg", ogg: "ogg", oga: "ogg", opus: "ogg", m4a: "mp4", aac: "aac" };

/** `open` takes a `page` or a `time`, and `view` shows the result. */
export function useOriginal({ collection, document: record, original }) {
  const [place, setPlace] = useState(null);
  const path = `${paths.document(collection, record.id)}/original`;
  const [save] = useAction(() => api.download(path));
  const name = String(/\.zip$/i.test(original) ? record.meta?.source : original); // of an archive, the one file
  const [, suffix] = /\.(\w+)(\.p7m)*$/.exec(name.toLowerCase()) ?? [];
  const type = (kind, types) => Object.hasOwn(types, suffix) && `${kind}/${types[suffix]}`;
  const [picture, sound] = [type("image", PICTURES), type("audio", SOUNDS)];
  const pages = suffix === "pdf" ? (record.pages?.length ?? 0) : 0;
  const isShown = Boolean(picture || sound || pages);
  const saving = html`<${Button} small icon="download" onClick=${save}>${t("Download")}<//>`;

  function view() {
    if (sound) return html`<${Player} path=${path} type=${sound} place=${place}>${saving}<//>`;
    const page = place.page ?? 1;
    return html`
      <${Dialog} wide title=${name} onClose=${() => setPlace(null)}>
        <div class="row">
          <div class="grow">${saving}</div>
          <${Paging}
            offset=${page - 1}
            limit=${1}
            total=${pages}
            onChange=${(offset) => setPlace({ page: offset + 1 })}
          />
        </div>
        <${Picture} path=${pages ? `${path}/pages/${page}` : path} type=${picture || "image/png"} />
      <//>
    `;
  }
  return { isShown, open: isShown ? setPlace : save, view: place && view() };
}

function useBlobUrl(path, type) {
  const state = useLoad(async () => URL.createObjectURL(await api.blob(path, type)), [path]);
  useEffect(() => () => state.data && URL.revokeObjectURL(state.data), [state.data]);
  return state;
}

const Picture = ({ path, type }) => html`
  <${Loaded} state=${useBlobUrl(path, type)}>
    ${(url) => html`<img class="original" src=${url} alt=${t("The original")} />`}
  <//>
`;

function Player({ path, type, place, children }) {
  const [state, audio] = [useBlobUrl(path, type), useRef()];
  const [hasFailed, setFailed] = useState(false);
  useLayoutEffect(() => {
    if (!audio.current) return;
    audio.current.currentTime = place.time ?? 0;
    audio.current.play().catch(() => {}); // if the browser will not start by itself, it has its own button
  }, [place, state.data]);
  const player = (url) => html`<audio ref=${audio} src=${url} controls onError=${() => setFailed(true)} />`;
  return html`
    <div class="player stack">
      ${hasFailed && html`<${Notice} tone="warn">${t("This browser cannot play the file.")}<//>`}
      <${Loaded} state=${state}>${player}<//>
      <div>${children}</div>
    </div>
  `;
}
