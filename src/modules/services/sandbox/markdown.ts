// Writes one operation as lines of markdown, in full or as an item of a list.
import { partition, uniq } from "es-toolkit";
import { clip } from "../../../shared/text.ts";
import {
  type Description,
  nameOf,
  type Operation,
  type Parameter,
  parametersOf,
  type SchemaId,
} from "./model.ts";
import { recordShapeOf, type Shape, shapeOf, wideShapeOf, writableFields } from "./shape.ts";
import { isRelated, takesLookups } from "./validate.ts";
import { listed } from "./words.ts";

/** Beyond this many, optional parameters and fields lose their notes. */
const MAX_IN_DETAIL = 25;
const MAX_FIELDS = 300;
/** In a list, an operation shows types of up to this length. */
const TYPE_IN_BRIEF_CHARS = 70;
const ROW_CHARS = 800;
const COMMON_PARAMS = /^(q|limit|offset|page|page_size|per_page|cursor|ordering|sort|fields|brief)$/;

const headline = (operation: Operation, summaryChars = 90): string =>
  `- ${nameOf(operation)}${operation.summary && `: ${clip(operation.summary, summaryChars)}`}${operation.deprecated ? " (deprecated)" : ""}`;

/** An operation as an item of a list, with all that is needed to call it. */
export function briefLines(description: Description, operation: Operation, summaryChars?: number): string[] {
  const typed = (name: string, ids: SchemaId[], isRequired: boolean): string => {
    const type = typeOf(description, ids).replaceAll('"', "");
    const isWorthShowing = isRequired ? type !== "string" : /\||^boolean$/.test(type);
    const fits = type.length <= TYPE_IN_BRIEF_CHARS;
    const shown = isWorthShowing && (fits || isRequired) ? ` (${clip(type, TYPE_IN_BRIEF_CHARS)})` : "";
    return `${clip(name, 80)}${isRequired ? "*" : ""}${shown}`;
  };
  const named = ({ name, schema, required }: Parameter): string => typed(name, [schema], required === true);
  const { plain, suffixes } = foldLookups(parametersOf(description, operation, "query"));
  const query = partition(plain, ({ required }) => required === true)
    .flat()
    .map(named);
  if (suffixes.length > 0) query.push(`and with a suffix: ${listed(suffixes, 20, " ")}`);
  return [
    headline(operation, summaryChars),
    ...inRows("  - Path: ", parametersOf(description, operation, "path").map(named)),
    ...inRows("  - Query: ", query),
    ...briefBody(description, operation, typed),
  ];
}

function briefBody(
  description: Description,
  { body }: Operation,
  typed: (name: string, ids: SchemaId[], isRequired: boolean) => string,
): string[] {
  if (!body) return [];
  const { shape, isList } = recordShapeOf(description, [body.schema]);
  const [required, optional] = partition(writableFields(description, shape), ([name]) =>
    shape.required.includes(name),
  );
  const items = [
    ...required.map(([name, ids]) => typed(name, ids, true)),
    ...optional.map(([name]) => clip(name, 80)),
  ];
  if (items.length === 0) return [`  - Body: ${clip(typeOf(description, [body.schema]), 200)}`];
  return inRows(`  - Body${isList ? ", a list of" : ""}: `, items);
}

/** An operation's name, with what it requires beyond the parameters that its path shows. */
export function nameWithNeeds(description: Description, operation: Operation): string {
  const query = parametersOf(description, operation, "query").flatMap(({ name, required }) =>
    required ? name : [],
  );
  const { shape } = recordShapeOf(description, operation.body ? [operation.body.schema] : []);
  const body = writableFields(description, shape).flatMap(([name]) =>
    shape.required.includes(name) ? name : [],
  );
  const needs = Object.entries({ query, body }).flatMap(([place, names]) =>
    names.length > 0 ? `${place} ${clip(names.join(", "), 300)}` : [],
  );
  return nameOf(operation) + (needs.length > 0 ? ` (needs ${needs.join(" and ")})` : "");
}

export function operationLines(description: Description, operation: Operation): string[] {
  const section = (title: string, place: Parameter["in"]): string[] => {
    const parameters = parametersOf(description, operation, place);
    return parameters.length > 0 ? [`${title}:`, ...parameterLines(description, parameters)] : [];
  };
  return [
    `## ${nameOf(operation)}`,
    ...[operation.deprecated && "Deprecated.", operation.summary, operation.note].flatMap(
      (line) => line || [],
    ),
    ...section("Path", "path"),
    ...section("Query", "query"),
    ...section("Headers", "header"),
    ...bodyLines(description, operation),
    ...replyLines(description, operation),
  ];
}

/** Such as `string`, `"a"|"b"`, `integer[]` or `{name*, slug}`. */
function typeOf(description: Description, ids: SchemaId[], depth = 0): string {
  if (depth > 2) return "…";
  const shape = shapeOf(description, ids);
  const nested = (inner: SchemaId[]): string => typeOf(description, inner, depth + 1);
  const values = shape.values
    ?.filter((value) => value !== null)
    .map((value) => clip(JSON.stringify(value), 40));
  if (values?.length) return listed(values, 20, "|");
  if (shape.items.length > 0) return `${nested(shape.items).replace(/^[^{].*[| ].*/, "($&)")}[]`;
  if (shape.fields.size > 0) {
    const names = requiredFirst(writableFields(description, shape), shape).map(([name]) =>
      starred(name, shape),
    );
    const fields = names.length > 0 ? `{${listed(names, 8)}}` : "object";
    return takesLookups(description) && isRelated(shape) ? `id or ${fields}` : fields;
  }
  const branches = shape.choices[0]?.slice(0, 5).map((branch) => nested([branch]));
  if (branches) return uniq(branches).join(" or ");
  const format = /^(int|double|float)/.test(shape.format ?? "") ? undefined : shape.format;
  return format ?? shape.types?.join(" or ") ?? "any";
}

const starred = (name: string, { required }: Shape): string =>
  `${clip(name, 80)}${required.includes(name) ? "*" : ""}`;

const requiredFirst = (fields: [string, SchemaId[]][], { required }: Shape): [string, SchemaId[]][] =>
  partition(fields, ([name]) => required.includes(name)).flat();

function entry(
  description: Description,
  name: string,
  ids: SchemaId[],
  isRequired: boolean,
  note?: string,
): string {
  const shape = shapeOf(description, ids);
  const type = typeOf(description, ids);
  const facts = [
    type,
    isRequired && "required",
    shape.nullable && !type.includes("null") && "nullable",
    shape.default !== undefined && `default ${clip(JSON.stringify(shape.default), 30)}`,
  ];
  // Django's generator repeats an enum as a list in the note.
  const useful = note && !note.startsWith("* `") ? `: ${note}` : "";
  return `- ${name} (${facts.filter(Boolean).join(", ")})${useful}`;
}

/** Long lists are cut into several lines, since a page ends only between lines. */
function inRows(label: string, items: string[]): string[] {
  const rows: string[] = [];
  for (const item of items) {
    const last = rows.at(-1);
    if (last === undefined) rows.push(label + item);
    else if (last.length + item.length < ROW_CHARS) rows[rows.length - 1] = `${last}, ${item}`;
    else rows.push(`  ${item}`);
  }
  return rows;
}

/** Sets apart the optional parameters that only add a suffix to another's name, as Django's `name__ic` does. */
function foldLookups(parameters: Parameter[]): {
  plain: Parameter[];
  lookups: Parameter[];
  suffixes: string[];
} {
  const names = new Set(parameters.map(({ name }) => name));
  const [lookups, plain] = partition(parameters, ({ name, required }) => {
    const at = name.lastIndexOf("__");
    return !required && at > 0 && names.has(name.slice(0, at));
  });
  return { plain, lookups, suffixes: uniq(lookups.map(({ name }) => name.slice(name.lastIndexOf("__")))) };
}

function parameterLines(description: Description, parameters: Parameter[]): string[] {
  const { plain, lookups, suffixes } = foldLookups(parameters);
  const isCrowded = plain.length > MAX_IN_DETAIL;
  const [detailed, brief] = partition(
    plain,
    ({ name, required }) => !isCrowded || required === true || COMMON_PARAMS.test(name),
  );
  const briefly = ({ name, schema }: Parameter): string => {
    const type = typeOf(description, [schema]);
    return type.includes("|") || type === "boolean" ? `${name} (${clip(type, 200)})` : name;
  };
  return [
    ...partition(detailed, ({ required }) => required === true)
      .flat()
      .map((each) =>
        entry(description, each.name, [each.schema], each.required === true && each.in !== "path", each.note),
      ),
    ...inRows("- Filters: ", brief.map(briefly)),
    ...(lookups.length > 0
      ? [
          `- ${lookups.length} more add a lookup to a filter's name, as in ${lookups[0]?.name}: ${listed(suffixes, 20)}`,
        ]
      : []),
  ];
}

function bodyLines(description: Description, { body }: Operation): string[] {
  if (!body) return [];
  const { shape, isList } = recordShapeOf(description, [body.schema]);
  const title = `Body (${body.mediaTypes[0]}${body.required ? ", required" : ""})`;
  const fields = requiredFirst(writableFields(description, shape), shape).slice(0, MAX_FIELDS);
  if (fields.length === 0) return [`${title}: ${typeOf(description, [body.schema])}`];
  const lines = fields.map(([name, ids]) => {
    const isRequired = shape.required.includes(name);
    const note = isRequired || fields.length <= MAX_IN_DETAIL ? shapeOf(description, ids).note : undefined;
    return entry(description, name, ids, isRequired, note);
  });
  const remarks = [
    isList && "a list of objects",
    shape.choices.length > 0 && "in several forms, whose fields are shown together",
    lines.some((line) => /\w\*[,} ]/.test(line)) && "* marks a required inner field",
  ];
  return [`${[title, ...remarks].filter(Boolean).join(", ")}:`, ...lines];
}

function replyLines(description: Description, { reply }: Operation): string[] {
  if (!reply) return [];
  const title = `Reply ${reply.status}${reply.mediaType ? ` (${reply.mediaType})` : ""}`;
  if (reply.schema === undefined) return [title];
  const { shape, isList } = recordShapeOf(description, [reply.schema]);
  if (shape.fields.size === 0) return [`${title}: ${typeOf(description, [reply.schema])}`];
  const namesIn = ({ fields }: Shape): string[] =>
    [...fields].slice(0, MAX_FIELDS).flatMap(([name, ids]) => {
      const field = wideShapeOf(description, ids);
      return field.writeOnly
        ? []
        : `${name}${field.items.length > 0 ? "[]" : ""}${field.fields.size > 0 ? "{}" : ""}`;
    });
  // A few fields are usually an envelope, and the records inside are what the reader wants.
  const inside = (shape.fields.size <= 6 && !isList ? [...shape.fields] : []).flatMap(([name, ids]) => {
    const inner = recordShapeOf(description, ids);
    return inRows(`- ${inner.isList ? "each of " : ""}${name}: `, namesIn(inner.shape));
  });
  return [...inRows(`${title}${isList ? ", a list of" : ""}: `, namesIn(shape)), ...inside];
}
