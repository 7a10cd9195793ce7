// The API counts code points, and JavaScript counts UTF-16 units, of which an emoji has two. Only this converts.

/** How many of the sorted `items` pass a test that the first ones pass and the last ones fail. */
export function bisect(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle], middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A string that is measured and cut in code points. */
export class Text {
  #pairs; // the unit at which each surrogate pair starts

  constructor(string) {
    this.string = string;
    this.#pairs = Array.from(string.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), (match) => match.index);
    this.length = string.length - this.#pairs.length;
  }

  /** The middle of a pair counts as its start. */
  toPoints(units) {
    return units - bisect(this.#pairs, (start) => start < units);
  }

  toUnits(points) {
    return points + bisect(this.#pairs, (start, earlier) => start - earlier < points);
  }

  slice(start, end = this.length) {
    return this.string.slice(this.toUnits(start), this.toUnits(end));
  }

  span(start, end) {
    return { text: this.slice(start, end), start, end };
  }
}
