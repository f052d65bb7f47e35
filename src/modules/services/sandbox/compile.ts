import { sortBy, uniq } from "es-toolkit";
import { clip } from "../../../shared/text.ts";
import {
  type Body,
  type Description,
  isFormType,
  isJsonType,
  type Operation,
  type Parameter,
} from "./model.ts";
import { hintsAtPaging, introducesPaging } from "./paging-hints.ts";
import { flag, follow, isRecord, list, prose, type Raw, Refusal, record, text, texts } from "./raw.ts";
import { addSchema, finishSchemas, intern, newTables, spend, type Tables } from "./schema-table.ts";
import { basesOf } from "./servers.ts";
import { styleOf, stylesOf } from "./styles.ts";

const METHODS = ["get", "post", "put", "patch", "delete", "head", "options", "trace", "query"];
const MAX_OPERATIONS = 12_000;
const MAX_FORM_STYLES = 200;
const JSON_TYPE = "application/json";

interface Compilation extends Tables {
  parameters: Parameter[];
  parameterIds: Map<string, number>;
}

export function compile(document: Raw): Description {
  const tables: Compilation = { ...newTables(document), parameters: [], parameterIds: new Map() };
  const operations: Operation[] = [];
  for (const [path, raw] of Object.entries(record(document.paths))) {
    if (path.startsWith("x-")) continue;
    const item = { ...follow(document, raw), ...record(raw) };
    spend(tables, 0, Object.keys(item).length * 100);
    const methods = [
      ...METHODS.map((name) => [name, item[name]] as const),
      ...Object.entries(record(item.additionalOperations)),
    ];
    for (const [method, node] of methods) {
      if (!isRecord(node)) continue;
      const operation = readOperation(
        tables,
        method.toUpperCase(),
        path,
        item,
        follow(document, node) ?? node,
      );
      spend(tables, JSON.stringify(operation).length);
      if (operations.push(operation) > MAX_OPERATIONS) {
        throw new Refusal(
          "too_large",
          `A description may have ${MAX_OPERATIONS.toLocaleString("en")} operations at most.`,
        );
      }
    }
  }
  if (operations.length === 0) throw noOperations(document);
  const schemas = finishSchemas(tables);
  const info = record(document.info);
  return {
    title: prose(info.title, 120) ?? "Untitled API",
    version: prose(info.version, 60) ?? "",
    marksNulls: schemas.some(({ nullable }) => nullable),
    hasStyles: true,
    hasNoGeneralPaging: flag(!introducesPaging(info)),
    operations,
    parameters: tables.parameters,
    schemas,
  };
}

function noOperations({ paths }: Raw): Refusal {
  const isSplit = [paths, ...Object.values(record(paths))].some((item) =>
    /^[^#]/.test(text(record(item).$ref)),
  );
  const cause = isSplit
    ? "Its paths are in other files: bundle it into one."
    : 'It needs at least one under "paths".';
  return new Refusal("invalid", `The description has no operations. ${cause}`);
}

function readOperation(tables: Compilation, method: string, key: string, item: Raw, node: Raw): Operation {
  const { document } = tables;
  // Some authors tell two operations on one path apart with a query or a fragment.
  const path = `/${key.replace(/^\/+|[?#].*/gs, "")}`;
  const given = [...list(item.parameters), ...list(node.parameters)].map((raw) => follow(document, raw));
  spend(tables, 0, given.length * 40);
  // The operation's parameters come last, so they override the path's.
  const byName = new Map(
    given.flatMap((raw) => (raw ? [[`${text(raw.in)} ${text(raw.name)}`, raw] as const] : [])),
  );
  const parameters = [...byName.values()];
  const note = prose(node.description, 400);
  const summary =
    prose(node.summary, 160) ??
    clip(note?.split(/(?<=\.) |(?<=。)/)[0] ?? prose(item.summary, 160) ?? "", 160);
  return {
    method,
    bases: basesOf(node, item, document),
    path,
    id: prose(node.operationId, 100),
    group: prose(list(node.tags)[0], 60) ?? groupOf(path),
    summary,
    note: (note?.startsWith(summary) ? note.slice(summary.length).replace(/^[. ]+/, "") : note) || undefined,
    deprecated: flag(node.deprecated),
    parameters: parameters.flatMap((raw) => addParameter(tables, raw)),
    body:
      readBody(tables, node) ??
      readSwaggerBody(tables, parameters, texts(node.consumes ?? document.consumes)),
    reply: readReply(tables, node),
    incomplete: flag(given.includes(undefined) || parameters.some((raw) => raw.in === "querystring")),
    hintsAtPaging: flag(
      method === "GET" && hintsAtPaging(node, parameters, successOf(tables, node).response),
    ),
  };
}

const groupOf = (path: string): string =>
  clip(path.split("/").find((segment) => !/^(apis?|v\d.*|\{.*|)$/.test(segment)) ?? "other", 60);

function addParameter(tables: Compilation, raw: Raw): number[] {
  const name = text(raw.name);
  const place = raw.in;
  if (!name || (place !== "path" && place !== "query" && !(place === "header" && raw.required === true)))
    return [];
  // Swagger puts the type on the parameter itself. One with `content` is encoded text, which is left unchecked.
  const schema = addSchema(tables, raw.schema ?? { ...raw, description: undefined });
  const parameter: Parameter = {
    name,
    in: place,
    required: flag(raw.required),
    note: prose(raw.description, 120),
    schema,
    style: place === "query" ? styleOf(raw) : undefined,
  };
  return [intern(tables, tables.parameters, tables.parameterIds, parameter)];
}

function preference(mediaType: string): number {
  const tests = [
    /^application\/json\b(?!-)/,
    /\/merge-patch\+json/,
    /[/+]json$/,
    /\*$/,
    /urlencoded/,
    /form-data/,
    /^/,
  ];
  return tests.findIndex((test) => test.test(mediaType));
}

const bestFirst = (mediaTypes: string[]): string[] =>
  sortBy(
    mediaTypes.map((type) => ({ type })),
    [({ type }) => preference(type)],
  ).map(({ type }) => type);

const sendable = (mediaTypes: string[]): string[] =>
  uniq(
    bestFirst(mediaTypes).map((type) => (/^(\*|application)\/\*/.test(type) ? JSON_TYPE : clip(type, 100))),
  ).slice(0, 5);

function contentOf(tables: Tables, holder: Raw): { mediaTypes: string[]; schema: unknown } {
  const content = record(holder.content);
  const mediaTypes = bestFirst(Object.keys(content));
  spend(tables, 0, mediaTypes.length * 200);
  return { mediaTypes, schema: follow(tables.document, content[mediaTypes[0] ?? ""])?.schema };
}

function readBody(tables: Tables, { requestBody }: Raw): Body | undefined {
  if (!isRecord(requestBody)) return undefined;
  const body = follow(tables.document, requestBody);
  if (!body) return { mediaTypes: [JSON_TYPE], schema: addSchema(tables, { $ref: requestBody.$ref }) };
  const { mediaTypes, schema } = contentOf(tables, body);
  const { encoding } = record(record(body.content)[mediaTypes.find(isFormType) ?? ""]);
  const fields = Object.entries(record(encoding)).slice(0, MAX_FORM_STYLES);
  return {
    mediaTypes: sendable(mediaTypes.length > 0 ? mediaTypes : [JSON_TYPE]),
    styles: stylesOf(fields.map(([name, raw]) => [name, record(raw)])),
    required: flag(body.required),
    schema: addSchema(tables, schema),
  };
}

function readSwaggerBody(tables: Tables, parameters: Raw[], consumes: string[]): Body | undefined {
  spend(tables, 0, consumes.length * 200);
  const body = parameters.find((raw) => raw.in === "body");
  if (body) {
    const mediaTypes = sendable(consumes.length > 0 ? consumes : [JSON_TYPE]);
    return { mediaTypes, required: flag(body.required), schema: addSchema(tables, body.schema) };
  }
  const fields = parameters.filter((raw) => raw.in === "formData");
  if (fields.length === 0) return undefined;
  const required = fields.filter((raw) => raw.required === true).map((raw) => raw.name);
  const properties = Object.fromEntries(fields.map((raw) => [text(raw.name), raw]));
  const forms = consumes.filter(isFormType);
  const usual = fields.some((raw) => raw.type === "file")
    ? "multipart/form-data"
    : "application/x-www-form-urlencoded";
  return {
    mediaTypes: sendable(forms.length > 0 ? forms : [usual]),
    required: flag(required.length > 0),
    styles: stylesOf(Object.entries(properties)),
    schema: addSchema(tables, { type: "object", properties, required }),
  };
}

function successOf({ document }: Tables, node: Raw): { status: string; response: Raw | undefined } {
  const responses = record(node.responses);
  const status = Object.keys(responses).find((code) => /^2..$/.test(code)) ?? "default";
  return { status, response: follow(document, responses[status]) };
}

function readReply(tables: Tables, node: Raw): Operation["reply"] {
  const { status, response } = successOf(tables, node);
  if (!response) return undefined;
  const content = contentOf(tables, response);
  const schema = content.schema ?? response.schema;
  const [mediaType] = sendable(
    response.schema ? texts(node.produces ?? tables.document.produces).slice(0, 20) : content.mediaTypes,
  );
  return {
    status,
    mediaType: mediaType && !isJsonType(mediaType) ? mediaType : undefined,
    schema: schema ? addSchema(tables, schema) : undefined,
  };
}
