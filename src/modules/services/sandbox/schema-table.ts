// Turns the schemas of every dialect into one numbered table, in which equal ones are stored once.
import { formatBytes } from "../../../shared/limits.ts";
import type { Schema, SchemaId } from "./model.ts";
import {
  decoded,
  flag,
  isRecord,
  list,
  lookUp,
  prose,
  type Raw,
  Refusal,
  record,
  text,
  texts,
} from "./raw.ts";

/** Bounds the time and memory of a document whose `$ref`s multiply it. */
const MAX_CHARS = 6 * 1024 * 1024;
const MAX_WORK = 64 * 1024 * 1024;
const MAX_DEPTH = 40;
const TYPES = ["string", "number", "integer", "boolean", "array", "object", "null"];
const BOUNDS = ["minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum"];

export interface Tables {
  document: Raw;
  schemas: Schema[];
  idsByJson: Map<string, SchemaId>;
  idsByRef: Map<string, SchemaId>;
  /** Targets of `$ref`s that have an id but have not been read yet. A queue avoids deep recursion on long chains. */
  waiting: [id: SchemaId, ref: string][];
  chars: number;
  work: number;
}

export function newTables(document: Raw): Tables {
  return { document, schemas: [], idsByJson: new Map(), idsByRef: new Map(), waiting: [], chars: 0, work: 0 };
}

/** Counts the characters stored and the characters scanned, and throws when either passes its limit. */
export function spend(tables: Tables, kept: number, seen = kept): void {
  tables.chars += kept;
  tables.work += seen + 40;
  if (tables.chars > MAX_CHARS || tables.work > MAX_WORK) {
    throw new Refusal(
      "too_large",
      `The description has too many operations and schemas: without examples and long text, they may take ${formatBytes(MAX_CHARS)}. Give a part of it.`,
    );
  }
}

/** The index of `value` in `table`. It is added unless an equal value is already there. */
export function intern<T>(tables: Tables, table: T[], ids: Map<string, number>, value: T): number {
  const json = JSON.stringify(value);
  const known = ids.get(json);
  spend(tables, known === undefined ? json.length : 0, json.length);
  if (known !== undefined) return known;
  // Parsing it again drops the undefined fields, which take memory.
  ids.set(json, table.push(JSON.parse(json)) - 1);
  return table.length - 1;
}

export function addSchema(tables: Tables, raw: unknown, depth = 0): SchemaId {
  const node = depth > MAX_DEPTH ? {} : record(raw);
  if (typeof node.$ref === "string" && Object.keys(node).length === 1) return addRef(tables, node.$ref);
  return intern(tables, tables.schemas, tables.idsByJson, readSchema(tables, node, depth));
}

function addRef(tables: Tables, ref: string): SchemaId {
  const known = tables.idsByRef.get(ref);
  if (known !== undefined) return known;
  const id = tables.schemas.push({}) - 1;
  tables.idsByRef.set(ref, id);
  tables.waiting.push([id, ref]);
  return id;
}

/** Reads every schema that was referred to. Those that no operation reaches are never read. */
export function finishSchemas(tables: Tables): Schema[] {
  for (const [id, ref] of tables.waiting) {
    const target = lookUp(tables.document, ref);
    const name = prose(decoded(ref).split(/[/.]/).at(-1), 60);
    const json = JSON.stringify(
      target === undefined
        ? { unresolved: prose(ref, 120) }
        : { name, ...readSchema(tables, record(target), 0) },
    );
    spend(tables, json.length);
    tables.schemas[id] = JSON.parse(json);
  }
  return tables.schemas;
}

const some = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

const isScalar = (value: unknown): boolean => value === null || typeof value !== "object";

function readSchema(tables: Tables, node: Raw, depth: number): Schema {
  const add = (child: unknown): SchemaId => addSchema(tables, child, depth + 1);
  const types = texts([node.type].flat()).filter((type) => TYPES.includes(type));
  const values = "const" in node ? [node.const] : list(node.enum);
  const allowsNull = node.nullable === true || node["x-nullable"] === true || values.includes(null);
  const isEither = node.format === "int-or-string" || node["x-kubernetes-int-or-string"] === true;
  const ref = typeof node.$ref === "string" ? [addRef(tables, node.$ref)] : [];
  return {
    note: prose(node.description, 120),
    types: isEither ? ["integer", "string"] : some(types),
    format: isEither ? undefined : prose(node.type === "file" ? "binary" : node.format, 30),
    pattern: text(node.pattern) || undefined,
    values: values.every(isScalar) ? some(values) : undefined,
    default: isScalar(node.default) ? (node.default ?? undefined) : undefined,
    bounds: readBounds(node),
    nullable: flag(allowsNull || types.includes("null")),
    readOnly: flag(node.readOnly),
    writeOnly: flag(node.writeOnly),
    fields: some(Object.entries(record(node.properties)).map(([name, child]) => [name, add(child)])),
    required: some(texts(node.required)),
    others: readOthers(node, add),
    items: isRecord(node.items) && !node.prefixItems ? add(node.items) : undefined,
    all: some([...ref, ...list(node.allOf).map(add)]),
    // Real descriptions have branches that overlap, so `oneOf` is read as `anyOf`.
    choices: some(
      [node.anyOf, node.oneOf].map((each) => list(each).map(add)).filter((each) => each.length > 0),
    ),
  };
}

function readOthers(node: Raw, add: (child: unknown) => SchemaId): Schema["others"] {
  if (node.patternProperties) return add({ description: "Named by a pattern" });
  if (node.additionalProperties === false) return false;
  return node.additionalProperties ? add(node.additionalProperties) : undefined;
}

function readBounds(node: Raw): Schema["bounds"] {
  const bounds = new Map(BOUNDS.map((keyword) => [keyword, node[keyword]]));
  for (const [exclusive, inclusive] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    // Before OpenAPI 3.1 this is a switch on the inclusive bound.
    bounds.set(exclusive, node[exclusive] === true ? node[inclusive] : node[exclusive]);
    if (node[exclusive] === true) bounds.delete(inclusive);
  }
  const given = [...bounds].filter((bound): bound is [string, number] => Number.isFinite(bound[1]));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}
