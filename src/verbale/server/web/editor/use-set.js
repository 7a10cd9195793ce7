// A draft that saves each change to an annotation set. Where others have saved meanwhile, both sides' changes stay.

import { api, paths } from "../core/api.js";
import { useState } from "../core/html.js";
import { t } from "../core/language.js";
import { confirm, toast } from "../ui/index.js";
import { editsBetween, layerOf, merge } from "./layers.js";
import { Draft } from "./use-draft.js";

const RETRY_MILLISECONDS = 3000;
const PASSING = [0, 502, 503, 504]; // the statuses that are worth trying again

const unsaved = new Set();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** Saving goes on after its page is left. */
class SavedDraft extends Draft {
  status = "saved";
  #path;
  #saving = null;

  constructor(path, saved) {
    super(saved);
    this.#path = path;
    this.saved = saved;
  }

  put(layer) {
    super.put(layer);
    this.flush();
  }

  /** Resolves to the set, once every change is in it. */
  flush() {
    return (this.#saving ??= this.#save().finally(() => (this.#saving = null)));
  }

  /** Take in what has changed on the server. */
  async reload() {
    await this.flush();
    this.#adopt(this.saved, await api.get(this.#path));
  }

  /** It fails if the set has changed, since nobody should vouch for what they have not seen. */
  async review(done) {
    const before = await this.flush();
    try {
      this.#adopt(before, await this.#send([{ op: "review", done }]));
    } catch (error) {
      if (error.isConflict) await this.reload();
      throw error;
    }
  }

  async #save() {
    unsaved.add(this);
    for (let edits; (edits = editsBetween(this.saved, this.layer)).length;) {
      if (this.status === "saved") this.#show("saving");
      await this.#attempt(edits).catch((error) => this.#recover(error));
    }
    unsaved.delete(this);
    this.#show("saved");
    return this.saved;
  }

  async #attempt(edits) {
    const sent = this.layer;
    try {
      this.#adopt(sent, await this.#send(edits));
    } catch (error) {
      if (!error.isConflict) throw error;
      const theirs = await api.get(this.#path);
      if (theirs.version === this.saved.version) throw error;
      const { clashes } = merge(this.saved, this.layer, theirs);
      if (!clashes.length) toast(t("Somebody else changed this document too. Both sets of changes are kept."));
      this.#adopt(this.saved, theirs, clashes.length && !(await choosesOwn(clashes)) ? "theirs" : "mine");
    }
  }

  async #recover(error) {
    if (PASSING.includes(error.status)) {
      if (this.status !== "failed") toast(`${error.message} ${t("Keep this tab open: saving goes on.")}`);
      this.#show("failed");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    } else {
      toast(t("That was not saved. {cause}", { cause: error.message }), { tone: "bad" });
      this.layer = layerOf(this.saved);
    }
  }

  #send(edits) {
    return api.post(`${this.#path}/edits`, { version: this.saved.version, edits });
  }

  /** `set` is the server's, and the draft keeps what it has gained since `base`. */
  #adopt(base, set, winner) {
    this.layer = merge(base, this.layer, set, winner).layer;
    this.saved = set;
    this.redraw();
  }

  #show(status) {
    this.status = status;
    this.redraw();
  }
}

function choosesOwn(clashes) {
  const names = clashes.map((item) => `“${item.text ?? item.type}”`).join(", ");
  return confirm({
    title: t("Somebody else changed the same thing"),
    text: t("You both changed {names}. All other changes are kept, and theirs stays in the history.", { names }),
    action: t("Use mine"),
    cancel: t("Keep theirs"),
  });
}

/** `saved` is the annotation set as it was loaded. */
export const useSet = ({ collection, id, set = "main", saved }) =>
  useState(() => new SavedDraft(paths.set(collection, id, set), saved))[0].use();
