// A text as words, for selecting. Each sign of punctuation and each emoji is a word of its own.

import { bisect, Text } from "../core/offsets.js";

const WORD = /\p{RGI_Emoji}|[\p{L}\p{N}\p{M}]+|\S/gv;

export class Words extends Text {
  #all;

  /** They are found on first use, which a text that is only read never comes to. */
  get all() {
    return (this.#all ??= Array.from(this.string.matchAll(WORD), (match) => this.#rangeOf(match)));
  }

  /** The number of the word at an offset, or else of the next one. */
  at(offset) {
    return bisect(this.all, (word) => word.end <= offset);
  }

  /** From one word to another, in either order. */
  between(...numbers) {
    const [one, other] = numbers.map((number) => this.all[Math.max(0, Math.min(number, this.all.length - 1))]);
    return one ? this.span(Math.min(one.start, other.start), Math.max(one.end, other.end)) : null;
  }

  /** A range without the space at its edges and, unless it is to be `exact`, grown to whole words. */
  tidy(start, end, exact) {
    const [first, last] = [this.at(start), bisect(this.all, (word) => word.start < end) - 1];
    if (first > last) return null;
    const whole = this.between(first, last);
    return exact ? this.span(Math.max(start, whole.start), Math.min(end, whole.end)) : whole;
  }

  /** The number of the word that begins the next sentence or, with a `step` of -1, the one before. */
  sentence(from, step) {
    const begins = (number) => /[.!?]\s|\n/.test(this.slice(this.all[number - 1].start, this.all[number].start));
    let number = from + step;
    while (number > 0 && number < this.all.length - 1 && !begins(number)) number += step;
    return number;
  }

  /** Where some text occurs, in any letter case and with any spacing. */
  *find(typed) {
    const pattern = typed
      .trim()
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/\s+/g, "\\s+")
      .replace(/['’]/g, "['’]");
    for (const match of pattern ? this.string.matchAll(new RegExp(pattern, "giu")) : []) {
      yield { text: match[0], ...this.#rangeOf(match) };
    }
  }

  #rangeOf(match) {
    return { start: this.toPoints(match.index), end: this.toPoints(match.index + match[0].length) };
  }
}
