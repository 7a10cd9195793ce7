// A chat, a page of messages at a time. `around` is a message to open it at, in which `start` to `end` is marked.

import { api, paths } from "../core/api.js";
import { date, number } from "../core/format.js";
import { html, useLayoutEffect } from "../core/html.js";
import { t } from "../core/language.js";
import { useLoad } from "../core/loading.js";
import { useProject } from "../core/project.js";
import { entityHref, href, setParams, spanIn } from "../core/router.js";
import { useShortcuts } from "../core/shortcuts.js";
import { Button, Card, DayInput, Empty, Loaded, Page, Paging, Select, Some } from "../ui/index.js";
import { Messages } from "./messages.js";

const LIMIT = 100;

export const titleOf = (chat) =>
  chat.title ??
  (chat.participants
    .slice(0, 3)
    .map(({ name }) => name)
    .join(", ") ||
    chat.id);

export const periodOf = ({ first, last }) => [...new Set([date(first), date(last)])].join(" – ");

const turn = (changes) => setParams({ offset: null, around: null, start: null, end: null, ...changes });

export default function Chat({ params }) {
  const { collection = "main", id = "", sender, since, around, offset } = params;
  const path = paths.chat(collection, id);
  const about = useLoad(() => api.get(path), [path]);
  const query = { sender, since, around, offset, limit: LIMIT };
  const page = useLoad(() => api.get(`${path}/messages`, query), [path, sender, since, around, offset]);
  const { offset: first = 0, total = 0 } = page.data ?? {};
  const toEnd = () => turn({ offset: Math.max(0, total - LIMIT) });
  useShortcuts(t("Chat"), {
    n: first + LIMIT < total && [t("Next page"), () => turn({ offset: first + LIMIT })],
    p: first > 0 && [t("Previous page"), () => turn({ offset: Math.max(0, first - LIMIT) })],
  });
  useLayoutEffect(() => {
    const wanted = document.querySelector(".bubble.wanted");
    if (wanted) wanted.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  }, [page.data, about.data]);

  const chat = about.data;
  const paging = html`
    <${Paging} offset=${first} limit=${LIMIT} total=${total} onChange=${(next) => turn({ offset: next })} />
  `;
  const messages = ({ items }) =>
    items.length
      ? html`<${Messages} ...${{ items, chat, around }} found=${spanIn(params)} />`
      : html`<${Empty} icon="chat" title=${t("No message fits")} />`;
  const content = () => html`
    <div class="chat">
      <div class="stack">${paging}<${Loaded} state=${page}>${messages}<//>${paging}</div>
      <${Aside} ...${{ chat, sender, since }} />
    </div>
  `;
  const actions = html`
    <${Button} icon="search" href=${href("search", { chat: id, "f.collection": collection })}>
      ${t("Search in this chat")}
    <//>
    ${total > LIMIT && html`<${Button} icon="down" onClick=${toEnd}>${t("Latest")}<//>`}
  `;
  const subtitle = chat && [t("{count} message|{count} messages", { count: chat.messages }), periodOf(chat)];
  return html`
    <${Page}
      title=${chat ? titleOf(chat) : t("Chat")}
      subtitle=${subtitle?.filter(Boolean).join(" · ")}
      back=${{ href: href("chats"), text: t("Chats") }}
      actions=${actions}
    >
      <${Loaded} state=${about}>${content}<//>
    <//>
  `;
}

function Aside({ chat, sender, since }) {
  const base = useProject().baseOf(chat.collection);
  const senders = chat.participants.map(({ name, account }) => [account ?? name, name]);
  const person = ({ name, account, entity, messages }) => html`
    <div class="row">
      <span class="grow" title=${account}>
        ${entity ? html`<a href=${entityHref(base, entity)}>${name}</a>` : name}
      </span>
      <span class="muted small">${number(messages)}</span>
    </div>
  `;
  return html`
    <div class="stack aside">
      <${Card}>
        <${Select}
          label=${t("Written by")}
          options=${[["", t("Anyone")], ...senders]}
          value=${sender}
          onChange=${(name) => turn({ sender: name })}
        />
        <${DayInput} label=${t("From the day")} value=${since} onChange=${(day) => turn({ since: day })} />
      <//>
      <${Card} title=${t("Participants")}><div><${Some} items=${chat.participants} first=${12}>${person}<//></div><//>
    </div>
  `;
}
