import type { Description, Schema, SchemaId } from "./model.ts";

const MAX_PARTS = 200;

/** Several schemas that apply to the same value, merged. */
export interface Shape extends Omit<Schema, "fields" | "items" | "all" | "others"> {
  fields: Map<string, SchemaId[]>;
  required: string[];
  items: SchemaId[];
  others: SchemaId[];
  /** No field may be added. */
  closed: boolean;
  choices: SchemaId[][];
}

/** Merges `allOf`, one level deep. Where parts disagree, the outermost wins. */
export function shapeOf({ schemas }: Description, ids: SchemaId[], withChoices = false): Shape {
  const seen = new Set(ids);
  const parts: Schema[] = [];
  for (const id of seen) {
    const part = schemas[id] ?? {};
    if (parts.push(part) === MAX_PARTS) break;
    for (const next of part.all ?? []) seen.add(next);
    if (withChoices) for (const next of part.choices?.flat() ?? []) seen.add(next);
  }
  const fields = new Map<string, SchemaId[]>();
  for (const [name, id] of parts.flatMap((part) => part.fields ?? []))
    fields.set(name, [...(fields.get(name) ?? []), id]);
  return {
    ...Object.assign({}, ...parts.toReversed()),
    fields,
    required: parts.flatMap((part) => part.required ?? []),
    items: parts.flatMap((part) => part.items ?? []),
    others: parts.flatMap(({ others }) => (typeof others === "number" ? others : [])),
    closed: parts.some(({ others }) => others === false),
    choices: parts.flatMap((part) => part.choices ?? []),
  };
}

/** Like `shapeOf`, plus the fields of every `oneOf` branch. A branch's own required fields are not required. */
export function wideShapeOf(description: Description, ids: SchemaId[]): Shape {
  const shape = shapeOf(description, ids);
  if (shape.choices.length === 0) return shape;
  const { fields, items } = shapeOf(description, ids, true);
  return { ...shape, fields, items };
}

/** The shape of a value or, if that is a list of objects, of each of them. */
export function recordShapeOf(description: Description, ids: SchemaId[]): { shape: Shape; isList: boolean } {
  const shape = wideShapeOf(description, ids);
  const item = shape.fields.size === 0 ? wideShapeOf(description, shape.items) : undefined;
  return item?.fields.size ? { shape: item, isList: true } : { shape, isList: false };
}

export const writableFields = (description: Description, shape: Shape): [string, SchemaId[]][] =>
  [...shape.fields].filter(([, ids]) => !shapeOf(description, ids).readOnly);
