import { api } from "../core/api.js";
import { number } from "../core/format.js";
import { html } from "../core/html.js";
import { t } from "../core/language.js";
import { useDebounced, useLoad } from "../core/loading.js";
import { href, setParams } from "../core/router.js";
import { Button, Empty, Loaded, Page, PagedTable, SearchBox } from "../ui/index.js";
import { periodOf, titleOf } from "./chat.js";

const LIMIT = 25;
const NAMED = 4;

function people({ participants }) {
  const names = participants
    .slice(0, NAMED)
    .map((person) => person.name)
    .join(", ");
  return participants.length > NAMED ? `${names} +${number(participants.length - NAMED)}` : names;
}

const COLUMNS = [
  {
    title: t("Chat"),
    cell: (chat) => html`<a href=${href("chat", { collection: chat.collection, id: chat.id })}>${titleOf(chat)}</a>`,
  },
  { title: t("Participants"), cell: people },
  { title: t("Period"), cell: periodOf },
  { title: t("Messages"), cell: (chat) => number(chat.messages), numeric: true },
];

export default function Chats({ params: { participant: typed = "", offset } }) {
  const participant = useDebounced(typed);
  async function load() {
    try {
      return await api.get("/chats", { participant, offset, limit: LIMIT });
    } catch (error) {
      if (error.status === 404) return { items: [], total: 0 };
      throw error;
    }
  }
  const state = useLoad(load, [participant, offset]);
  const none = html`
    <${Empty}
      icon="chat"
      title=${t("No chats yet")}
      action=${html`<${Button} href=${href("start")}>${t("Add files")}<//>`}
    >
      ${t("Add an export from WhatsApp or Telegram, or a forensic report with a message in each row.")}
    <//>
  `;
  const list = (listing) =>
    html`<${PagedTable} label=${t("Chats")} columns=${COLUMNS} listing=${listing} limit=${LIMIT} />`;
  const nobody = html`<${Empty} icon="person" title=${t("Nobody has that name or number")} />`;
  const onChange = (text) => setParams({ participant: text, offset: null }, { replace: true });
  return html`
    <${Page} title=${t("Chats")}>
      <div class="row">
        <${SearchBox} label=${t("A participant's name or number")} value=${typed} onChange=${onChange} />
      </div>
      <${Loaded} state=${state}>${(page) => (page.total ? list(page) : participant ? nobody : none)}<//>
    <//>
  `;
}
