// Keyboard shortcuts, such as "a", "mod+shift+z" or the sequence "g s". `mod` is Ctrl, or ⌘ on a Mac.

import { useLayoutEffect, useRef } from "./html.js";
import { preference } from "./preferences.js";

const groups = new Set();
const FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select";
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta"];
let prefix = "";

/** `keys` has `[description, handler]` for each key that applies now. Of two groups, the later one wins. */
export function useShortcuts(title, keys) {
  const group = useRef({}).current;
  Object.assign(group, { title, keys: new Map(Object.entries(keys).filter(([, action]) => action)) });
  useLayoutEffect(() => {
    groups.add(group);
    return () => groups.delete(group);
  }, []);
}

export const shortcutGroups = () => [...groups].reverse().filter((group) => group.keys.size);

export const singleKeysAct = () => preference("keys") !== "off";

function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase(); // Shift may be part of typing it
  const own = key.length === 1 ? key.toLowerCase() : key;
  return `${ctrlKey || metaKey ? "mod+" : ""}${shiftKey && !isSymbol ? "shift+" : ""}${own}`;
}

/** Whether the key is for the element that has the focus. */
function isTaken({ target, key }, name) {
  if (document.querySelector("dialog[open]")) return true;
  if (target.closest?.(FIELDS)) return !name.startsWith("mod+") || name.endsWith("+z");
  if (["Enter", " "].includes(name)) return Boolean(target.closest?.("a, button, summary, input"));
  return key.length === 1 && !name.startsWith("mod+") && !singleKeysAct();
}

addEventListener("keydown", (event) => {
  if (!event.key || event.defaultPrevented || event.altKey || MODIFIERS.includes(event.key)) return;
  const name = nameOf(event);
  const typed = prefix + name;
  prefix = "";
  if (isTaken(event, name)) return;
  const known = shortcutGroups().flatMap((group) => [...group.keys]);
  const [, action] = known.find(([keys]) => keys === typed) ?? [];
  if (action) {
    event.preventDefault();
    action[1]();
  } else if (known.some(([keys]) => keys.startsWith(`${typed} `))) {
    prefix = `${typed} `;
  }
});
