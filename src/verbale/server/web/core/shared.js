// A value that lives outside the components, and redraws those that use it.

import { useLayoutEffect, useReducer } from "./html.js";

export class Shared {
  #listeners = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }

  /** The value, as a hook. */
  use() {
    const [, redraw] = useReducer((count) => count + 1, 0);
    const seen = this.value;
    useLayoutEffect(() => {
      this.#listeners.add(redraw);
      if (seen !== this.value) redraw();
      return () => this.#listeners.delete(redraw);
    }, [this]);
    return seen;
  }
}
