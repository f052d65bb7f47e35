// A widget's options, as its kind's JSON Schema describes them.
import { isPlainObject, mapValues, omitBy } from "es-toolkit";
import type { ColumnRole, WidgetKind } from "../../../../src/modules/boards/contract/widgets.ts";
import type { JsonObject } from "../../../../src/shared/common.ts";

export interface OptionSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  column?: ColumnRole;
  enum?: (string | number)[];
  examples?: string[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  anyOf?: OptionSchema[];
  items?: OptionSchema;
  properties?: Record<string, OptionSchema>;
  required?: string[];
}

export interface Option {
  name: string;
  schema: OptionSchema;
  isRequired: boolean;
}

export const optionsIn = ({ properties = {}, required = [] }: OptionSchema): Option[] =>
  Object.entries(properties).map(([name, schema]) => ({ name, schema, isRequired: required.includes(name) }));

export const columnOptions = (kind: WidgetKind): Option[] =>
  optionsIn(kind.schema).filter(({ schema }) => schema.column);

/** The schema by which an option takes several values, if it can. */
export const listForm = (schema: OptionSchema): OptionSchema | undefined =>
  [schema, ...(schema.anyOf ?? [])].find(({ type }) => type === "array");

export const namesIn = (value: unknown): string[] => [value ?? []].flat().map(String);

/** Columns as the option takes them. Null, in a form, is an option that was left out on purpose. */
export function asColumns(schema: OptionSchema, names: string[]): string | string[] | null {
  if (names.length === 0) return null;
  return schema.type === "array" || (names.length > 1 && listForm(schema)) ? names : String(names[0]);
}

/** Drops what a form holds for the fields that are empty. */
export function withoutBlanks<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutBlanks) as Value;
  if (!isPlainObject(value)) return value;
  return omitBy(mapValues(value, withoutBlanks), (inner) => inner == null) as Value;
}

/** Leaves out the items of a list that are still being filled in, such as a threshold with no value. */
export const withWholeItems = (kind: WidgetKind, config: JsonObject): JsonObject =>
  mapValues(config, (value, name) => {
    const required = (kind.schema as OptionSchema).properties?.[name]?.items?.required ?? [];
    return Array.isArray(value)
      ? value.filter((item) => required.every((field) => field in Object(item)))
      : value;
  });
