// The part of a read that goes in the tool's result, and the compact form of it that the model gets.
import { isEqual, isPlainObject, mapValues, omit, omitBy, uniq } from "es-toolkit";
import { boilerplateColumns, emptyColumns, fieldOf, parentOf } from "../../../../core/engine/boilerplate.ts";
import { isBlank, tableOf, withoutColumns } from "../../../../core/platform/records.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { clip, jsonBytes } from "../../../../shared/text.ts";
import type { List } from "../integration.ts";
import { withFields } from "./fields.ts";
import { mainColumns } from "./main-columns.ts";
import { columnsOf } from "./table.ts";

/** Chosen columns are few, so more rows fit a result. */
const PREVIEW_ROWS = { whole: 50, chosen: 200 };

/** Enough rows to tell a link from a value. */
const SAMPLE_ROWS = 20;

/** One record is shown whole unless its links take more than this. */
const LINK_BYTES = 400;

const HINT_CHARS = 1500;

interface Preview {
  data(): unknown;
  /** `filled` are the handle's columns that hold something. */
  forModel(filled: string[]): JsonObject;
  unknownFields(): string[];
}

interface ListPreview extends Preview {
  /** Gives the page as the handle takes it, with the columns that are shown first. */
  add(list: List): { columns: string[]; items: unknown[] };
}

export function listPreview(fields: string[]): ListPreview {
  let data: unknown[] = [];
  /** The same rows, under the handle's names. */
  let named: unknown[] = [];
  const sample: unknown[] = [];
  const found = new Set<string>();
  let isChosen = false;
  let rowsSeen = 0;

  function chosenIn(list: List): ReturnType<typeof mainColumns> & { data?: unknown[] } {
    const main = mainColumns(list);
    const shown = fields.length > 0 ? main.items.map((item) => withFields(item, fields)) : [];
    for (const field of shown.flatMap(Object.keys)) found.add(field);
    if (found.size === 0) return { ...main, data: list.shown };
    const items = shown.map((row, at) => ({ ...row, ...Object(main.items[at]) }));
    return { columns: uniq(shown.flatMap(columnsOf)), items, shown, data: shown };
  }

  return {
    add(list) {
      const hadFields = found.size > 0;
      const page = chosenIn(list);
      if (!hadFields && found.size > 0) {
        // The earlier pages had none of the fields, and so were kept whole.
        const blank = Object.fromEntries([...found].map((field) => [field, null]));
        const earlier = Array(Math.min(rowsSeen, PREVIEW_ROWS.chosen)).fill(blank);
        [data, named] = [[...earlier], earlier];
      }
      rowsSeen += list.items.length;
      isChosen ||= page.shown !== undefined;
      const room = Math.max(PREVIEW_ROWS[page.shown ? "chosen" : "whole"] - data.length, 0);
      data.push(...(page.data ?? list.items).slice(0, room));
      named.push(...(page.shown ?? list.items).slice(0, room));
      sample.push(...page.items.slice(0, SAMPLE_ROWS - sample.length));
      return page;
    },
    data: () => data,
    unknownFields: () => (data.length > 0 ? fields.filter((field) => !found.has(field)) : []),
    forModel(filled) {
      if (named.length === 0) return { data };
      const whole = tableOf(named);
      if (found.size > 0) return { ...whole };
      const boilerplate = boilerplateColumns(isChosen ? tableOf(sample) : whole);
      const empty = emptyColumns(whole);
      const table = withoutColumns(whole, isChosen ? empty : [...empty, ...boilerplate]);
      if (table.columns.length === 0) return { data };
      const others = filled.filter((name) => ![...table.columns, ...boilerplate].includes(name));
      const rows = table.rows.map((row) => row.map((cell) => withoutNestedLinks(cell, true)));
      const isTrimmed = !isEqual(rows, whole.rows);
      return {
        ...(isTrimmed && { left_out: isChosen ? "Empty columns" : "Empty columns, and the API's own links" }),
        other_columns: byParent(others),
        columns: table.columns,
        rows,
      };
    },
  };
}

/** A nested record with several fields is named once, as `user.*`. */
const byParent = (columns: string[]): string[] =>
  [...Map.groupBy(columns, (name) => parentOf(name) || name)].map(([parent, [first = "", ...rest]]) =>
    rest.length > 0 ? `${parent}*` : first,
  );

/** The records that one record refers to each bring their own links. */
function withoutNestedLinks(value: unknown, isNested = false): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNestedLinks(item, isNested));
  if (!isPlainObject(value)) return value;
  const flat = omitBy(value, (field) => typeof field === "object");
  const links = isNested && "id" in value ? boilerplateColumns(tableOf([{ record: flat }])).map(fieldOf) : [];
  return mapValues(omit(value, links), (field) => withoutNestedLinks(field, true));
}

export function singlePreview(value: unknown, fields: string[]): Preview {
  const chosen = withFields(value, fields);
  const isChosen = !isBlank(chosen);
  return {
    data: () => (isChosen ? chosen : value),
    forModel() {
      if (isChosen) return { data: chosen };
      const data = withoutNestedLinks(value);
      const isWorthIt = jsonBytes(value) - jsonBytes(data) > LINK_BYTES;
      return isWorthIt ? { left_out: "The links of nested records", data } : { data: value };
    },
    unknownFields: () =>
      isPlainObject(value) ? fields.filter((field) => !Object.hasOwn(chosen, field)) : [],
  };
}

export function warningOn(unknown: string[], columns: string[]): string[] {
  if (unknown.length === 0) return [];
  return [
    `The reply has no ${unknown.join(", ")}. Its columns are: ${clip(columns.join(", "), HINT_CHARS)}.`,
  ];
}

export const emptyNote = (data: unknown): string | undefined =>
  isBlank(data) ? `The reply is empty${Array.isArray(data) ? ": it has no rows" : ""}.` : undefined;
