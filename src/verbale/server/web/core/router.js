// The address is #/PAGE?PARAMS. Browsers do not send that part, so no query or id reaches a proxy's log.

import { queryString } from "./api.js";
import { Shared } from "./shared.js";

function current() {
  const [, page, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash);
  const given = new URLSearchParams(query);
  const value = (name) => (given.getAll(name).length > 1 ? given.getAll(name) : given.get(name));
  return { page: page || "start", params: Object.fromEntries([...given.keys()].map((name) => [name, value(name)])) };
}

export const route = new Shared(current());
addEventListener("hashchange", () => route.set(current()));

export const href = (page, params) => `#/${page}${queryString(params)}`;

/** With `replace`, the Back button skips the address that is left. */
export function go(page, params, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", href(page, params));
  route.set(current());
}

/** Change some parameters of this page. Null removes one. */
export const setParams = (changes, options) => go(route.value.page, { ...route.value.params, ...changes }, options);

/** The values of a parameter that may be repeated. */
export const list = (value) => [value ?? []].flat();

export const documentHref = ({ collection = "main", id, start, end, set }) =>
  href("document", { collection, id, set: set === "main" ? null : set, start, end });

export const entityHref = (base, id) => href("entity", { base, id });

/** The range that an address points at, if it does. */
export const spanIn = ({ start, end }) =>
  Number(start) < Number(end) ? { start: Number(start), end: Number(end) } : undefined;
