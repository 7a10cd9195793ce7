// Hooks for what takes time: loading, acting and typing.

import { toast } from "../ui/toasts.js";
import { ApiError } from "./api.js";
import { useEffect, useLayoutEffect, useMemo, useState } from "./html.js";

let pending = 0;

/** While anything loads, the root element has `data-busy`, which draws the bar at the top. */
function countAsPending() {
  const count = (step) => document.documentElement.toggleAttribute("data-busy", (pending += step) > 0);
  count(1);
  return () => count(-1);
}

/** Calls `load` whenever the dependencies change. Old data stay until the new have come, and late replies lose. */
export function useLoad(load, dependencies) {
  const [round, setRound] = useState(0);
  const request = useMemo(() => ({}), [...dependencies, round]);
  const [outcome, setOutcome] = useState({});
  const loading = outcome.request !== request;

  useLayoutEffect(() => {
    let isWanted = true;
    (async () => load())().then(
      (data) => isWanted && setOutcome({ request, data }),
      (error) => isWanted && setOutcome({ request, error: reported(error) }),
    );
    return () => (isWanted = false);
  }, [request]);
  useLayoutEffect(() => (loading ? countAsPending() : undefined), [loading]);

  return {
    data: outcome.data,
    error: loading ? undefined : outcome.error,
    loading,
    reload: () => setRound((count) => count + 1),
    set: (data) => setOutcome((last) => ({ request: last.request, data })),
  };
}

/** `[act, isBusy]`. A failure becomes a toast, and a conflict also calls `onConflict`. */
export function useAction(action, { onConflict } = {}) {
  const [isBusy, setBusy] = useState(false);
  async function act(...given) {
    setBusy(true);
    try {
      return await action(...given);
    } catch (error) {
      toast(reported(error).message, { tone: "bad" });
      if (error.isConflict) onConflict?.(error);
    } finally {
      setBusy(false);
    }
  }
  return [act, isBusy];
}

/** The value, once it has stopped changing. */
export function useDebounced(value, milliseconds = 200) {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** A refusal is the API's answer. Anything else is a fault of the page, and belongs in the console too. */
function reported(error) {
  if (!(error instanceof ApiError)) console.error(error);
  return error;
}
