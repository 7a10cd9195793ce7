// One person's run through the queue. A few items wait in the page, so the next one shows before the last is saved.

import { api, pathOf } from "../core/api.js";
import { t } from "../core/language.js";
import { Shared } from "../core/shared.js";
import { editsBetween, layerOf, merge, same } from "../editor/layers.js";
import { Draft } from "../editor/use-draft.js";
import { toast } from "../ui/index.js";

const HELD = 4;
let requests = Promise.resolve();

/** An item, with the work that was done on it. */
class Entry {
  seconds = 0;

  constructor(item) {
    this.item = item;
    this.start = layerOf(item.document);
    this.draft = new Draft(this.start);
  }

  get isEdited() {
    return !same(this.start, this.draft.layer);
  }

  /** The work, carried over to the item as it is now. */
  rebased(item) {
    if (item.version === this.item.version && item.blind === this.item.blind) return this;
    const [entry, { layer }] = [Object.assign(new Entry(item), { seconds: this.seconds }), this.draft];
    const isOwn = this.item.blind || item.task === "adjudication";
    if (this.isEdited) entry.draft.change(isOwn ? layer : merge(this.start, layer, entry.start).layer);
    return entry;
  }

  get submission() {
    const { item, start, draft, seconds } = this;
    const isAnew = item.blind || item.task === "adjudication";
    const labels = isAnew ? { layer: draft.layer } : { edits: editsBetween(start, draft.layer) };
    return { ...labels, version: item.version, seconds: Math.round(10 * seconds) / 10 };
  }
}

export class Session {
  entries = [];
  finished = [];
  waiting = null;
  unsent = 0;
  #leaving = new Set();
  #changes = new Shared(0);

  /** `terms` are the `task`, the `collection` and the `reviewer`. */
  constructor(terms) {
    this.terms = terms;
    this.who = { reviewer: terms.reviewer };
  }

  use() {
    this.#changes.use();
    return this;
  }

  /** Top the items up, and renew the hold on them. */
  refill = () => this.#inTurn(() => this.#take());

  /** `way` is "submit", "dismiss" or "skip". An item that cannot be saved comes back with its corrections. */
  finish(entry, way) {
    if (entry !== this.entries[0]) return;
    const body = { ...this.who, ...(way === "submit" && entry.submission) };
    this.#leaving.add(this.entries.shift());
    this.#inTurn(async () => {
      try {
        const path = `${pathOf(entry.item.uri)}/review${way === "submit" ? "" : `/${way}`}`;
        this.finished.push({ entry, ...(await api.post(path, body)) });
      } catch (error) {
        toast(error.message, { tone: "bad" });
        this.entries.unshift(entry);
        if (error.isConflict) entry.isStale = true;
      }
      this.#leaving.delete(entry);
      await this.#take();
    }).catch((error) => toast(error.message, { tone: "bad" }));
  }

  /** Undo the last item, and show it again as it was left. */
  back = () =>
    this.#inTurn(async () => {
      if (!this.finished.length) return toast(t("There is nothing to go back to."));
      const { entry, change } = this.finished.pop();
      if (change) await api.post(`/history/${change}/undo`);
      const item = await api.post(`${pathOf(entry.item.uri)}/review/take`, this.who);
      this.entries = [entry.rebased(item), ...this.entries.filter((each) => each.item.uri !== item.uri)];
      await this.#take();
    });

  /** Leave the items to others, unless there is unsaved work on one. With `skipped`, those come round again. */
  release = (skipped = false) =>
    this.#inTurn(async () => {
      if (this.entries.some((entry) => entry.isEdited)) return;
      this.entries = [];
      await api.post("/review/release", { ...this.who, skipped });
    });

  /** The item on the screen stays as it is, unless saving it showed that it is out of date. */
  async #take() {
    const count = Math.max(HELD, this.entries.length + this.#leaving.size);
    const { items, waiting } = await api.post("/review/take", { ...this.terms, count });
    const fresh = new Map(items.map((item) => [item.uri, item]));
    const kept = this.entries.flatMap((entry, place) => {
      const item = fresh.get(entry.item.uri);
      const isShown = place === 0 && !entry.isStale;
      entry.isStale = false;
      return isShown ? [entry] : item ? [entry.rebased(item)] : [];
    });
    for (const entry of [...kept, ...this.#leaving]) fresh.delete(entry.item.uri);
    this.entries = [...kept, ...Array.from(fresh.values(), (item) => new Entry(item))];
    this.waiting = waiting;
  }

  /** Requests go one at a time, so that no reply is older than a change that this page has made. */
  #inTurn(request) {
    this.#count(1);
    const done = requests.then(request).finally(() => this.#count(-1));
    requests = done.catch(() => {});
    return done;
  }

  #count(step) {
    this.unsent += step;
    this.#changes.set(this.#changes.value + 1);
  }
}
