import { uniq } from "es-toolkit";
import { clip } from "../../../shared/text.ts";
import type { CheckedRequest, OperationFacts, RequestToCheck } from "../contract/descriptions.ts";
import { nameWithNeeds } from "./markdown.ts";
import {
  type Description,
  isFormType,
  isJsonType,
  nameOf,
  type Operation,
  type Parameter,
  parametersOf,
} from "./model.ts";
import { pagingOf } from "./paging.ts";
import { decoded } from "./raw.ts";
import { findMatches, guess, type Match } from "./routes.ts";
import { doubt, type Finding, isProblem, problem } from "./scalars.ts";
import { recordShapeOf, shapeOf, wideShapeOf, writableFields } from "./shape.ts";
import { checkValue, takesLookups } from "./validate.ts";
import { suggestion } from "./words.ts";

const MAX_FINDINGS = 8;

export function check(description: Description, request: RequestToCheck): CheckedRequest {
  const { basePath, method } = request;
  const { path, flaws } = tidy(request.path);
  const all = findMatches(description, basePath, path);
  const matches = all.filter(({ spans }) => spans === all[0]?.spans);
  const options = matches.flatMap((match) => {
    const operation = match.operations.find((each) => each.method === method);
    return operation ? [{ match, operation, findings: checkPath(description, operation, match) }] : [];
  });
  const [first] = matches;
  const chosen =
    options.find(({ findings }) => !findings.some(isProblem)) ?? options.find(({ match }) => match === first);
  if (chosen) {
    const { match, operation, findings } = chosen;
    if (first && !methodsOf(first, matches).includes(method)) {
      findings.push(
        doubt(
          `${clip(first.path, 200)} is described without ${method}, so it was read as ${nameOf(operation)}.`,
        ),
      );
    }
    return {
      path: match.path,
      methods: methodsOf(match, matches),
      operation: factsOf(description, operation, request.body),
      ...report([
        ...flaws,
        ...findings,
        ...checkQuery(description, operation, request.params),
        ...checkBody(description, operation, request.body),
      ]),
    };
  }
  if (first) {
    const methods = methodsOf(first, matches);
    const missing = problem(`${clip(first.path, 200)} has no ${method}. It has ${methods.join(", ")}.`);
    return { path: first.path, methods, ...report([...flaws, missing]) };
  }
  const guessed = guess(description, basePath, method, path);
  const closest = guessed.closest.map((operation) => nameWithNeeds(description, operation));
  const missing = problem(
    `${method} ${clip(guessed.path, 200)} is not described. Closest: ${closest.join("; ")}.`,
  );
  return { path: guessed.path, methods: [], ...report([...flaws, missing]) };
}

/**
 * Removes `.` and `..` segments, which could leave the base path. An empty segment is reported, since it often means a
 * missing id.
 */
function tidy(written: string): { path: string; flaws: Finding[] } {
  const segments = written.replace(/[\\?#\s]/g, encodeURIComponent).split("/");
  const kept = segments.filter((segment) => !/^\.\.?$/.test(decoded(segment)));
  const isFlawed = kept.length < segments.length || written.includes("//");
  return {
    path: kept.join("/"),
    flaws: isFlawed ? [problem('The path has an empty, "." or ".." segment.')] : [],
  };
}

/** Templates that differ only in their parameters' names are one path. */
function methodsOf(match: Match, matches: Match[]): string[] {
  const outline = ({ operations }: Match): string | undefined =>
    operations[0]?.path.replace(/\{[^{}]*\}/g, "{}");
  const same = matches.filter((other) => outline(other) === outline(match));
  return uniq(same.flatMap(({ operations }) => operations.map(({ method }) => method)));
}

function report(findings: Finding[]): Pick<CheckedRequest, "problems" | "doubts" | "mistyped"> {
  const texts = (wanted: Finding["level"]): string[] => {
    const all = uniq(findings.filter(({ level }) => level === wanted).map(({ text }) => text));
    return all.length > MAX_FINDINGS
      ? [...all.slice(0, MAX_FINDINGS), `And ${all.length - MAX_FINDINGS} more.`]
      : all;
  };
  const mistyped = findings.flatMap(({ at, expected }) => (at && expected ? [[at, expected]] : []));
  return {
    problems: texts("problem"),
    doubts: texts("doubt"),
    ...(mistyped.length > 0 && { mistyped: Object.fromEntries(mistyped) }),
  };
}

function mediaTypeFor({ body }: Operation, value: unknown): string | undefined {
  // Such as InfluxDB's query, which is JSON or else Flux as plain text.
  const asText =
    typeof value === "string" && body?.mediaTypes.find((type) => !isJsonType(type) && !isFormType(type));
  if (asText) return asText;
  const asJsonPatch = Array.isArray(value) && !body?.mediaTypes.includes("application/json");
  return body?.mediaTypes.find((type) => asJsonPatch && type.includes("json-patch")) ?? body?.mediaTypes[0];
}

function queryStylesOf(description: Description, operation: Operation): OperationFacts["queryStyles"] {
  const isObject = ({ schema }: Parameter): boolean =>
    shapeOf(description, [schema]).types?.includes("object") ?? false;
  return Object.fromEntries(
    parametersOf(description, operation, "query").flatMap((parameter) => {
      const style = parameter.style ?? (isObject(parameter) ? ({ kind: "exploded" } as const) : undefined);
      return style ? [[parameter.name, style]] : [];
    }),
  );
}

function factsOf(description: Description, operation: Operation, body: unknown): OperationFacts {
  const { shape } = recordShapeOf(description, operation.body ? [operation.body.schema] : []);
  const contentType = mediaTypeFor(operation, body);
  return {
    name: nameOf(operation),
    summary: operation.summary,
    paging: pagingOf(description, operation),
    queryStyles: queryStylesOf(description, operation),
    formStyles: Object.fromEntries(operation.body?.styles ?? []),
    repliesJson: operation.reply?.schema !== undefined && !operation.reply.mediaType,
    ...(contentType && { contentType }),
    ...(shape.fields.size > 0 && {
      writableFields: writableFields(description, shape).map(([name]) => name),
    }),
  };
}

function checkPath(description: Description, operation: Operation, { values }: Match): Finding[] {
  const parameters = parametersOf(description, operation, "path");
  return [...values].flatMap(([name, value]) => {
    const at = `path parameter ${name}`;
    if (value === `{${name}}`) return [problem(`${at}: put a value in place of ${value}.`)];
    const parameter = parameters.find((each) => each.name === name);
    return parameter ? checkParameter(description, parameter, [value], at) : [];
  });
}

function checkParameter(
  description: Description,
  { schema, style }: Parameter,
  values: string[],
  at: string,
): Finding[] {
  const against = (value: unknown): Finding[] =>
    checkValue({ description, isText: true }, value, [schema], at);
  const shape = wideShapeOf(description, [schema]);
  if (style && shape.types?.includes("object")) return [];
  if (!shape.types?.includes("array") && shape.items.length === 0) return values.flatMap(against);
  const findings = against(values);
  // A list may also come as one value with separators.
  return findings.some(isProblem) ? against(values.flatMap((value) => value.split(/[,| \t]/))) : findings;
}

function checkQuery(
  description: Description,
  operation: Operation,
  params: RequestToCheck["params"],
): Finding[] {
  const parameters = parametersOf(description, operation, "query");
  const given = Object.entries(params).filter(([, values]) => values.length > 0);
  // An object's fields are sent as `filter[name]` or under their own names.
  const covers = ({ name, schema }: Parameter, sent: string): boolean =>
    sent === name || sent.startsWith(`${name}[`) || shapeOf(description, [schema]).fields.has(sent);
  const missing = parameters
    .filter((parameter) => parameter.required && !given.some(([sent]) => covers(parameter, sent)))
    .map(({ name, schema }) => {
      const shape = shapeOf(description, [schema]);
      const level = shape.default !== undefined || shape.types?.includes("object") ? doubt : problem;
      return level(`query parameter ${name}: required, but missing.`);
    });
  const sent = given.slice(0, 200).flatMap(([name, values]) => {
    const at = `query parameter ${clip(name, 80)}`;
    const parameter = parameters.find((each) => each.name === name);
    if (parameter) return checkParameter(description, parameter, values, at);
    if (parameters.some((each) => covers(each, name))) return [];
    const hint = suggestion(
      name,
      parameters.map((each) => each.name),
    );
    return [doubt(`${at}: not described, so the service may ignore it.${hint}`)];
  });
  const unread = operation.incomplete
    ? [doubt("Some of the operation's parameters could not be read from the description.")]
    : [];
  const unstyled =
    !description.hasStyles && given.some(([, { length }]) => length > 1)
      ? [
          doubt(
            "The stored description does not say how to send a list, so values may be ignored. An admin should refresh it.",
          ),
        ]
      : [];
  return [...missing, ...sent, ...unread, ...unstyled];
}

function checkBody(description: Description, operation: Operation, value: unknown): Finding[] {
  const { body, method } = operation;
  const isAbsent = value === undefined || value === null;
  if (!body)
    return isAbsent ? [] : [doubt("The operation is described with no body, so the body was not checked.")];
  const mediaType = mediaTypeFor(operation, value) ?? "";
  const rules = {
    description,
    isText: isFormType(mediaType),
    isMerge: mediaType.includes("merge-patch"),
    isPartial: method === "PATCH" && sharesBodyWithPut(description, operation),
    isBulk: Array.isArray(value) && (method === "PATCH" || method === "DELETE"),
  };
  const against = (part: unknown, at: string): Finding[] => checkValue(rules, part, [body.schema], at);
  if (isAbsent) {
    if (!body.required) return [];
    const needed = against({}, "body").filter((finding) => isProblem(finding) && !finding.expected);
    return [problem("body: required, but missing."), ...needed];
  }
  const isStructured = isJsonType(mediaType) || (rules.isText && typeof value === "object");
  if (!isStructured || (mediaType.includes("json-patch") && body.mediaTypes[0] !== mediaType)) {
    return [doubt(`The body is sent as ${mediaType}, and was not checked.`)];
  }
  if (
    Array.isArray(value) &&
    method === "POST" &&
    takesLookups(description) &&
    shapeOf(description, [body.schema]).fields.size > 0
  ) {
    return value.flatMap((item, index) => against(item, `body[${index}]`));
  }
  const findings = against(value, "body");
  // For its `available-` paths, NetBox describes the allocated record instead of the request, so problems are only
  // doubts.
  return takesLookups(description) && operation.path.includes("/available-")
    ? findings.map(({ text }) => doubt(text))
    : findings;
}

const sharesBodyWithPut = ({ operations }: Description, { path, body }: Operation): boolean =>
  operations.some(
    (other) => other.method === "PUT" && other.path === path && other.body?.schema === body?.schema,
  );
