// A filter, as the fields that edit it.
import { omitBy, uniq } from "es-toolkit";
import type { Choice, Filter, LiveSource } from "../../../../src/modules/boards/contract/boards.ts";
import { dataOf, type SourceForm, sourceForm } from "./source-form.ts";

export interface FilterForm {
  label: string;
  /** Absent until it is typed. It then follows the label. */
  id?: string;
  kind: "list" | "query" | "date";
  lines: string;
  source: SourceForm;
  default: string;
}

const listIn = (filter: Filter | undefined): Choice[] | undefined =>
  filter?.type === "select" && Array.isArray(filter.options) ? filter.options : undefined;

const sourceIn = (filter: Filter | undefined): LiveSource | undefined =>
  filter?.type === "select" && !Array.isArray(filter.options) ? filter.options : undefined;

export const filterForm = (filter: Filter | undefined): FilterForm => ({
  label: filter?.label ?? "",
  id: filter?.id,
  kind: filter?.type === "date" ? "date" : listIn(filter) ? "list" : "query",
  lines: listIn(filter)?.join("\n") ?? "",
  source: sourceForm(sourceIn(filter)),
  default: String(filter?.default ?? ""),
});

/** A name that SQL can use, from a label in any language. */
export function idOf({ id, label }: FilterForm, taken: string[]): string {
  if (id !== undefined) return id;
  const words =
    label
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const stem =
    words
      .join("_")
      .replace(/^[\d_]+/, "")
      .slice(0, 36) || "filter";
  let free = stem;
  for (let number = 2; taken.includes(free); number++) free = `${stem}_${number}`;
  return free;
}

/** Options are numbers only if all are written as numbers, so that 007 stays text. Those that were saved keep their type. */
export function optionsOf({ lines }: FilterForm, saved: Filter | undefined): Choice[] {
  const texts = uniq(
    lines
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const areNumbers = texts.every((text) => Number.isFinite(Number(text)) && String(Number(text)) === text);
  return texts.map(
    (text) => listIn(saved)?.find((old) => String(old).trim() === text) ?? (areNumbers ? Number(text) : text),
  );
}

export const sourceOf = (form: FilterForm, saved: Filter | undefined): LiveSource | undefined =>
  form.kind === "query" ? dataOf(form.source, sourceIn(saved)) : undefined;

/** `offered` is the options that the filter has now. */
export function filterOf(form: FilterForm, id: string, saved: Filter | undefined, offered: Choice[]): object {
  const { kind, label } = form;
  const chosen = [
    ...offered,
    ...(kind === "query" && saved?.default !== undefined ? [saved.default] : []),
  ].find((each) => String(each) === form.default);
  const fields =
    kind === "date"
      ? { type: "date", default: form.default }
      : { type: "select", options: kind === "list" ? offered : sourceOf(form, saved), default: chosen };
  return omitBy({ id, label: label.trim(), ...fields }, (value) => value === undefined || value === "");
}
