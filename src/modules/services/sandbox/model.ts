// A compiled description. These are stored indefinitely, so read `stored.ts` before changing a field's meaning.

import type { ParameterStyle } from "../contract/descriptions.ts";

/** An index into `Description.schemas`. Schemas refer to each other by index, so cycles are harmless. */
export type SchemaId = number;

export interface Schema {
  /** The last part of the `$ref` that led here. */
  name?: string;
  note?: string;
  types?: string[];
  format?: string;
  pattern?: string;
  values?: unknown[];
  default?: unknown;
  /** JSON Schema's keywords for lengths, counts and ranges. */
  bounds?: Record<string, number>;
  nullable?: true;
  readOnly?: true;
  writeOnly?: true;
  /** Pairs, because a field may be called `__proto__`. */
  fields?: [name: string, schema: SchemaId][];
  required?: string[];
  /** What other fields must be, or false if there may be none. */
  others?: SchemaId | false;
  items?: SchemaId;
  all?: SchemaId[];
  /** One list for `anyOf` and one for `oneOf`. */
  choices?: SchemaId[][];
  /** A `$ref` that leads to another file or to nothing. */
  unresolved?: string;
}

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: true;
  note?: string;
  schema: SchemaId;
  style?: ParameterStyle;
}

export interface Body {
  /** The best first. */
  mediaTypes: string[];
  required?: true;
  schema: SchemaId;
  /** For the fields of a form. */
  styles?: [field: string, style: ParameterStyle][];
}

export interface Operation {
  method: string;
  /** The paths of its servers, the default first. Each is empty or starts with a slash. */
  bases: string[];
  path: string;
  id?: string;
  group: string;
  summary: string;
  note?: string;
  deprecated?: true;
  /** Indexes into `Description.parameters`. */
  parameters: number[];
  body?: Body;
  reply?: { status: string; mediaType?: string; schema?: SchemaId };
  /** Some of its parameters could not be resolved. */
  incomplete?: true;
  /** An optional header, or a text that is not kept whole, suggests that it is paged. */
  hintsAtPaging?: true;
}

export interface Description {
  title: string;
  version: string;
  /** Whether any schema allows null. If none does, the author probably had no way to say so. */
  marksNulls: boolean;
  /** Absent if it was compiled without its parameters' styles, which only the original document has. */
  hasStyles?: true;
  /** Its introduction says nothing of paging. Absent too if it was compiled without looking for such hints. */
  hasNoGeneralPaging?: true;
  operations: Operation[];
  parameters: Parameter[];
  schemas: Schema[];
}

export const fullPath = ({ bases, path }: Operation): string => `${bases[0] ?? ""}${path}`;

export const nameOf = (operation: Operation): string => `${operation.method} ${fullPath(operation)}`;

export const parametersOf = (
  description: Description,
  operation: Operation,
  place: Parameter["in"],
): Parameter[] =>
  operation.parameters.flatMap((id) => description.parameters[id] ?? []).filter((each) => each.in === place);

export const isJsonType = (mediaType: string): boolean => /[/+]json\b/i.test(mediaType);

export const isFormType = (mediaType: string): boolean => /form-urlencoded|form-data/i.test(mediaType);
