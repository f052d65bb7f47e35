// Validates a value against its schema. A false problem would block a valid write, so anything uncertain is only a
// doubt.
import { minBy, uniq } from "es-toolkit";
import { clip } from "../../../shared/text.ts";
import type { Description, SchemaId } from "./model.ts";
import { isRecord, type Raw } from "./raw.ts";
import {
  checkScalar,
  doubt,
  type Finding,
  fromText,
  hasType,
  isProblem,
  problem,
  wrongType,
} from "./scalars.ts";
import { type Shape, shapeOf, writableFields } from "./shape.ts";
import { shown, suggestion } from "./words.ts";

const MAX_STEPS = 1_000_000;
const MAX_DEPTH = 150;
const MAX_SUGGESTIONS = 50;

interface Rules {
  description: Description;
  /** The values travel as text, in a URL or a form. */
  isText?: boolean;
  /** A merge patch: any field may be left out, and null removes one. */
  isMerge?: boolean;
  /** The schema was written for whole records, but the request may hold a part of one. */
  isPartial?: boolean;
  /** A list's items name existing records by `id`, and need no other field. */
  isBulk?: boolean;
}

interface Walk extends Rules {
  steps: number;
  depth: number;
  suggestions: number;
}

/**
 * NetBox and Nautobot accept more than they describe: a list in place of an object, and a related record by its id or
 * any of its fields.
 */
export const takesLookups = ({ title }: Description): boolean => /netbox|nautobot/i.test(title);

export const isRelated = ({ name }: Shape): boolean => /^(Brief|Nested)[A-Z]/.test(name ?? "");

const isRecordOfBody = (at: string): boolean => /^body(\[\d+\])?$/.test(at);

export function checkValue(rules: Rules, value: unknown, ids: SchemaId[], at: string): Finding[] {
  const walk: Walk = { ...rules, steps: 0, depth: 0, suggestions: 0 };
  const findings = visit(walk, value, ids, at);
  return walk.steps > MAX_STEPS ? [doubt(`${at}: too intricate to check in full.`), ...findings] : findings;
}

function visit(
  walk: Walk,
  value: unknown,
  ids: SchemaId[],
  at: string,
  decided: SchemaId[][] = [],
): Finding[] {
  if (walk.depth > MAX_DEPTH) walk.steps = Number.POSITIVE_INFINITY;
  if (walk.steps > MAX_STEPS || ids.length === 0) return [];
  const shape = shapeOf(walk.description, ids);
  walk.steps += 10 + ids.length + (shape.fields.size + (shape.values?.length ?? 0)) / 10;
  if (value === null && (shape.nullable || walk.isMerge)) return [];
  const choice = shape.choices.find((branches) => !decided.includes(branches));
  walk.depth++;
  const findings = choice
    ? checkChoice(walk, value, choice, at, (branch) =>
        visit(walk, value, [branch, ...ids], at, [...decided, choice]),
      )
    : checkShape(walk, walk.isText ? fromText(value, shape.types ?? []) : value, shape, at);
  walk.depth--;
  return findings;
}

/** Passes if any branch does. Otherwise it reports on the branch that came nearest. */
function checkChoice(
  walk: Walk,
  value: unknown,
  branches: SchemaId[],
  at: string,
  tryBranch: (branch: SchemaId) => Finding[],
): Finding[] {
  const outcomes: Finding[][] = [];
  for (const branch of branches) {
    const findings = tryBranch(branch);
    if (findings.length === 0) return findings;
    outcomes.push(findings);
  }
  const expectedBy = ([first]: Finding[]): string[] =>
    (first?.text.startsWith(`${at}: `) && first.expected) || [];
  const rightType = outcomes.filter((findings) => expectedBy(findings).length === 0);
  const nearest = minBy(rightType, (findings) => findings.filter(isProblem).length * 1000 + findings.length);
  if (!nearest) return [wrongType(at, uniq(outcomes.flatMap(expectedBy)), value)];
  if (!nearest.some(isProblem) || rightType.length === 1) return nearest;
  if (typeof value === "object")
    return [...nearest, doubt(`${at}: has ${branches.length} forms; this is about the nearest.`)];
  const values = branches.flatMap((branch) => shapeOf(walk.description, [branch]).values ?? []);
  const pooled =
    values.length > 0 ? checkScalar(value, { ...shapeOf(walk.description, []), values }, at) : [];
  return pooled.length > 0 ? pooled : nearest;
}

function checkShape(walk: Walk, value: unknown, shape: Shape, at: string): Finding[] {
  if (shape.unresolved)
    return [doubt(`${at}: not checked, because the description lacks ${shape.unresolved}.`)];
  if (shape.types && !shape.types.some((type) => hasType(value, type)))
    return [mismatch(walk, value, shape, at)];
  if (value === null) return [];
  const findings = checkScalar(value, shape, at, walk.isText);
  if (isRecord(value)) return checkObject(walk, value, shape, at);
  if (!Array.isArray(value)) return findings;
  return [...findings, ...value.flatMap((item, index) => visit(walk, item, shape.items, `${at}[${index}]`))];
}

function mismatch({ description, isText }: Walk, value: unknown, shape: Shape, at: string): Finding {
  const types = shape.types ?? [];
  if (value === null && !description.marksNulls && !isRecordOfBody(at)) {
    return doubt(`${at}: the description does not say whether null is allowed.`);
  }
  if (isText && (value === "null" || value === "" || types.includes("object"))) {
    return doubt(`${at}: described as ${types.join(" or ")}, got ${shown(value)}.`);
  }
  if (!isRecordOfBody(at)) {
    const isLoose = isRelated(shape) || takesLookups(description);
    const isId =
      Number.isInteger(value) ||
      (isLoose && typeof value === "string" && /^[\da-f-]*\d[\da-f-]*$/.test(value));
    if (types.includes("object") && isId && (isLoose || shape.fields.size > 0)) {
      return doubt(`${at}: described as an object; ${shown(value)} is taken to be its id.`);
    }
    if (types.includes("integer") && isRecord(value) && isLoose)
      return doubt(`${at}: described as an id, got an object.`);
  }
  return wrongType(at, types, value);
}

function checkObject(walk: Walk, value: Raw, shape: Shape, at: string): Finding[] {
  const { description } = walk;
  const isLookup = !isRecordOfBody(at) && (isRelated(shape) || takesLookups(description));
  const isNamedById = "id" in value && (isLookup || (walk.isBulk === true && isRecordOfBody(at)));
  const findings: Finding[] = [];
  for (const name of walk.isMerge || isNamedById ? [] : uniq(shape.required)) {
    if (Object.hasOwn(value, name)) continue;
    const field = shapeOf(description, shape.fields.get(name) ?? []);
    if (field.readOnly) continue;
    const level = isLookup || walk.isPartial || field.default !== undefined ? doubt : problem;
    findings.push(
      level(
        `${at}.${clip(name, 80)}: required${field.types ? ` (${field.types.join(" or ")})` : ""}, but missing.`,
      ),
    );
  }
  for (const [name, child] of Object.entries(value)) {
    if (
      child === undefined ||
      (name === "id" && (isNamedById || (/^body\[\d+\]$/.test(at) && !shape.fields.has(name))))
    )
      continue;
    for (const finding of checkField(walk, name, child, shape, `${at}.${clip(name, 80)}`))
      findings.push(finding);
  }
  return findings;
}

function checkField(walk: Walk, name: string, value: unknown, parent: Shape, at: string): Finding[] {
  const ids = parent.fields.get(name);
  if (ids) {
    const { readOnly } = shapeOf(walk.description, ids);
    return readOnly
      ? [doubt(`${at}: read-only, so the service may ignore it.`)]
      : visit(walk, value, ids, at);
  }
  const saysNothing = (id: SchemaId): boolean => Object.keys(walk.description.schemas[id] ?? {}).length === 0;
  if (!parent.others.every(saysNothing)) return visit(walk, value, parent.others, at);
  if (parent.required.includes(name) || (parent.fields.size === 0 && !parent.closed)) return [];
  const known = walk.suggestions++ < MAX_SUGGESTIONS ? writableFields(walk.description, parent) : [];
  const hint = suggestion(
    name,
    known.map(([field]) => field),
  );
  return [
    parent.closed
      ? problem(`${at}: no such field is allowed.${hint}`)
      : doubt(`${at}: not a described field.${hint}`),
  ];
}
