// Hooks that tie a session to the page: loading it, timing the work, and guarding what is not saved yet.

import { useEffect, useLayoutEffect } from "../core/html.js";
import { useLoad } from "../core/loading.js";
import { Session } from "./session.js";

const RENEW_MINUTES = 10;
const IDLE_SECONDS = 120;
const ACTIVITY = ["keydown", "pointerdown", "pointermove", "wheel"];

/** They outlive a visit to another page, and so do the corrections in them. */
const sessions = new Map();

addEventListener("beforeunload", (event) => {
  const isUnsaved = (session) => session.unsent || session.entries.some((entry) => entry.isEdited);
  if ([...sessions.values()].some(isUnsaved)) event.preventDefault();
});

/** `[session, state]`, where the state is that of its first loading. */
export function useSession(terms) {
  const key = JSON.stringify(terms);
  if (!sessions.has(key)) sessions.set(key, new Session(terms));
  const session = sessions.get(key).use();
  const state = useLoad(() => session.refill().then(() => session), [session]);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || session.refill().catch(() => {}), RENEW_MINUTES * 60_000);
    return () => {
      clearInterval(timer);
      session.release().catch(() => {}); // the holds run out by themselves
    };
  }, [session]);
  return [session, state];
}

/** Adds the time at work to an entry's `seconds`. A long pause counts as a short one. */
export function useStopwatch(entry) {
  useLayoutEffect(() => {
    let last = performance.now();
    const tick = () => {
      entry.seconds += Math.min((performance.now() - last) / 1000, IDLE_SECONDS);
      last = performance.now();
    };
    return listen(ACTIVITY, tick);
  }, [entry]);
}

/** A key that is held down must not accept one unread document after another. */
export function useSinglePresses(keys) {
  const ignore = (event) => event.repeat && keys.includes(event.key) && event.preventDefault();
  useEffect(() => listen(["keydown"], (event) => event.target.matches("input, textarea") || ignore(event)), []);
}

function listen(types, listener) {
  for (const type of types) addEventListener(type, listener, true);
  return () => types.forEach((type) => removeEventListener(type, listener, true));
}
