// The values of a board's filters. Only what the board offers can be chosen, so a link's visitor can ask for no other.

import { uniqBy } from "es-toolkit";
import { z } from "zod";
import { type ApiError, invalidField } from "../../../shared/errors.ts";
import type { Rows } from "../../../shared/tables.ts";
import {
  Choice,
  type Filter,
  type FilterChoices,
  type FilterOptions,
  type LiveSource,
} from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";

export type FilterValues = FilterChoices;

export const optionsSourceOf = (filter: Filter): LiveSource | undefined =>
  filter.type === "select" && !Array.isArray(filter.options) ? filter.options : undefined;

const notOffered = ({ id, type }: Filter): ApiError =>
  invalidField(
    `filters.${id}`,
    `expected ${type === "select" ? "one of its options" : "a date such as 2027-01-31"}.`,
  );

/** Each filter's value. Those whose options come from a query are left for `checkedFilters` to check. */
export function filterValues(filters: Filter[], given: FilterChoices): FilterValues {
  return Object.fromEntries(
    filters.map((filter) => {
      const value = Object.hasOwn(given, filter.id) ? (given[filter.id] ?? null) : (filter.default ?? null);
      const isOffered =
        value === null ||
        (filter.type === "date"
          ? z.iso.date().safeParse(value).success
          : !Array.isArray(filter.options) || filter.options.includes(value));
      if (isOffered) return [filter.id, value];
      throw notOffered(filter);
    }),
  );
}

/** The first column's values, once each. */
function optionsIn({ rows, complete, unproven }: Rows): FilterOptions {
  const cells = rows.flatMap(([cell]) => (cell === "" ? [] : (Choice.safeParse(cell).data ?? [])));
  const values = uniqBy(cells, String);
  return {
    values: values.slice(0, BOARD_LIMITS.filterOptions),
    complete: (complete || unproven === true) && values.length <= BOARD_LIMITS.filterOptions,
  };
}

/** It errs towards yes: a name in an SQL string counts too. */
export const mayUse = ({ sql = "", path, params = {} }: LiveSource, filterId: string): boolean =>
  new RegExp(`[:@$]${filterId}\\b`).test(sql) ||
  [path, ...Object.values(params)].some((text) =>
    new RegExp(`\\{\\{\\s*${filterId}\\s*\\}\\}`).test(String(text)),
  );

export interface CheckedFilters {
  values: FilterValues;
  options: Record<string, FilterOptions>;
  /** The filters whose value could not be checked, since their options could not be read. Nothing may use them. */
  unchecked: string[];
}

/**
 * Reads the options that come from queries, in order, and checks the values against them. A query is given the
 * filters before its own, and those that are `fixed`, so that one choice can narrow the next.
 */
export async function checkedFilters(
  filters: Filter[],
  given: FilterChoices,
  fixed: FilterChoices,
  read: (source: LiveSource, values: FilterValues) => Promise<Rows | { error: string }>,
): Promise<CheckedFilters> {
  const wanted = filterValues(filters, { ...given, ...fixed });
  const values: FilterValues = { ...Object.fromEntries(filters.map(({ id }) => [id, null])), ...fixed };
  const checked: CheckedFilters = { values, options: {}, unchecked: [] };
  for (const filter of filters.filter(({ id }) => !Object.hasOwn(fixed, id))) {
    const [source, value = null] = [optionsSourceOf(filter), wanted[filter.id]];
    if (!source) {
      values[filter.id] = value;
      continue;
    }
    const blocker = checked.unchecked.find((id) => mayUse(source, id));
    const rows = blocker ? { error: uncheckedMessage(blocker) } : await read(source, { ...values });
    const options = "error" in rows ? { values: [], complete: false, error: rows.error } : optionsIn(rows);
    checked.options[filter.id] = options;
    if (value === null) continue;
    // An address or a command line gives a number as text. The default is the author's own, and needs no check.
    const offered = [...options.values, filter.default].find(
      (each) => each !== undefined && `${each}` === `${value}`,
    );
    if (offered !== undefined) values[filter.id] = offered;
    else if (options.error) checked.unchecked.push(filter.id);
    else throw notOffered(filter);
  }
  return checked;
}

export const uncheckedMessage = (filterId: string): string =>
  `The options of the filter ${filterId} could not be read, so its value cannot be used.`;
