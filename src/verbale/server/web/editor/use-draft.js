// A layer that is being edited, with undo and redo.

import { t } from "../core/language.js";
import { Shared } from "../core/shared.js";
import { useShortcuts } from "../core/shortcuts.js";
import { toast } from "../ui/index.js";
import { layerOf, merge } from "./layers.js";

export class Draft {
  done = [];
  undone = [];
  #changes = new Shared(0);

  constructor(layer) {
    this.layer = layerOf(layer);
  }

  change = (layer) => {
    this.done.push([this.layer, layer]);
    this.undone = [];
    this.put(layer);
  };

  undo = () => this.#reverse(this.done, this.undone);
  redo = () => this.#reverse(this.undone, this.done);

  put(layer) {
    this.layer = layer;
    this.redraw();
  }

  redraw() {
    this.#changes.set(this.#changes.value + 1);
  }

  /** As a hook, with its keys. */
  use() {
    this.#changes.use();
    useShortcuts(t("Changes"), { "mod+z": [t("Undo"), this.undo], "mod+shift+z": [t("Redo"), this.redo] });
    return this;
  }

  /** Only that one step is taken back, so whatever others have done since stays. */
  #reverse(from, to) {
    if (!from.length) return;
    const [before, after] = from.pop();
    const { layer, clashes } = merge(after, before, this.layer, "theirs");
    if (clashes.length) toast(t("What somebody else has changed since was left as it is."));
    to.push([this.layer, layer]);
    this.put(layer);
  }
}
