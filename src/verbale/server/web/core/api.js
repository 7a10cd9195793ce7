// The REST API. Paths are those below /api.

import { t } from "./language.js";

/** Its message is the cause. The status is 0 where no reply came. */
export class ApiError extends Error {
  constructor(status, cause) {
    super(cause);
    this.status = status;
    this.isConflict = status === 409;
  }
}

/** A template that percent-encodes each name. */
export const path = (steps, ...names) => String.raw({ raw: steps }, ...names.map(encodeURIComponent));

export const paths = {
  collection: (name) => path`/collections/${name}`,
  document: (collection, id) => path`/collections/${collection}/documents/${id}`,
  set: (collection, id, name) => path`/collections/${collection}/documents/${id}/sets/${name}`,
  chat: (collection, id) => path`/collections/${collection}/chats/${id}`,
  base: (name) => path`/knowledge-bases/${name}`,
  entity: (base, id) => path`/knowledge-bases/${base}/entities/${id}`,
};

export const pathOf = (uri) => uri.replace(/^\w+:\/\/[^/]*/, "");

/** The names in a URI by their kind, such as `{ collections: "main", documents: "a1" }`. */
export const namesIn = (uri) =>
  Object.fromEntries(
    Array.from(pathOf(uri).matchAll(/\/([^/]+)\/([^/]*)/g), ([, kind, name]) => [kind, decodeURIComponent(name)]),
  );

/** A list repeats its name, and what is null or empty is left out. */
export function queryString(values = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const text = String(new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")));
  return text && `?${text}`;
}

const url = (path, query) => `/api${path}${queryString(query)}`;

const TOKEN = "verbale.token";

export const isSignedIn = () => TOKEN in sessionStorage;

/** Act as the user with this token for as long as the tab is open or, with none, as the browser would. */
export async function signIn(token) {
  if (token) {
    const reply = await fetch(url("/me"), { headers: { authorization: `Bearer ${token}` }, credentials: "omit" });
    if (!reply.ok) throw new ApiError(reply.status, t("No user has that token."));
    sessionStorage.setItem(TOKEN, token);
  } else {
    sessionStorage.removeItem(TOKEN);
  }
  location.reload();
}

async function send(method, path, content, query) {
  const body = content instanceof FormData ? content : JSON.stringify(content);
  const headers = {
    ...(typeof body === "string" && { "content-type": "application/json" }),
    ...(isSignedIn() && { authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` }),
  };
  const reply = await fetch(url(path, query), { method, headers, body }).catch(() => {
    throw new ApiError(0, t("The server does not answer. Is it still running?"));
  });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({ cause: `${reply.status} ${reply.statusText}` }));
  throw new ApiError(reply.status, problem.cause);
}

const json = async (...request) => (await send(...request)).json();

async function download(path, { query, body } = {}) {
  const reply = await send(body ? "POST" : "GET", path, body, query);
  const name = decodeURIComponent(reply.headers.get("content-disposition").split("UTF-8''")[1]);
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const api = {
  get: (path, query) => json("GET", path, undefined, query),
  post: (path, body = {}, query) => json("POST", path, body, query),
  put: (path, body, query) => json("PUT", path, body, query),
  patch: (path, body, query) => json("PATCH", path, body, query),
  delete: (path, query) => json("DELETE", path, undefined, query),
  /** A file's bytes, under the media type that the caller trusts them to be. */
  blob: async (path, type) => new Blob([await (await send("GET", path)).blob()], { type }),
  download,
};
