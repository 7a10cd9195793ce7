// The question that the page's address asks. A filter is a parameter `f.FIELD`.

import { whereOf } from "../../search/filters.js";

const UNKNOWN = "(unknown)"; // as an address cannot hold null

export const filterParam = (field, values) => ({ [`f.${field}`]: values?.map((value) => value ?? UNKNOWN) });

/** The filters that each number on the page has been counted with. */
export function selectionOf(of, params) {
  const withNull = ([field, values]) => [field, values.map((value) => (value === UNKNOWN ? null : value))];
  const where = Object.fromEntries(Object.entries(whereOf(params)).map(withNull));
  return { of, where, since: params.since, until: params.until };
}
