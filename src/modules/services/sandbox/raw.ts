// Reads parts of a parsed document, in which anything may be missing or of the wrong type.
import { attempt } from "es-toolkit";
import { clip } from "../../../shared/text.ts";

export type Raw = Record<string, unknown>;

export class Refusal extends Error {
  readonly kind: "invalid" | "too_large";

  constructor(kind: Refusal["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

export const isRecord = (value: unknown): value is Raw =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const record = (value: unknown): Raw => (isRecord(value) ? value : {});

export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Numbers count, because YAML reads `version: 2` and `name: 404` as numbers. */
export const text = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";

export const texts = (value: unknown): string[] => list(value).map(text).filter(Boolean);

/** Undefined and not false, so that it takes no room in JSON. */
export const flag = (value: unknown): true | undefined => value === true || undefined;

/** Text on one line, so that it cannot break the reference's layout. */
export function prose(value: unknown, maxChars: number): string | undefined {
  const start = text(value).slice(0, maxChars * 4);
  return clip(start.replace(/\s+/g, " ").trim(), maxChars) || undefined;
}

export const decoded = (part: string): string => attempt(() => decodeURIComponent(part))[1] ?? part;

/** What a `$ref` points at, if that is in this document. */
export function lookUp(document: Raw, ref: string): unknown {
  if (!ref.startsWith("#/")) return undefined;
  let node: unknown = document;
  for (const part of ref.slice(2).split("/")) {
    const key = decoded(part).replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof node !== "object" || node === null || !Object.hasOwn(node, key)) return undefined;
    node = (node as Raw)[key];
  }
  return node;
}

const LONGEST_REF_CHAIN = 20;

/** Follows `$ref`s to an object. Undefined if they dangle, leave the document or go in a circle. */
export function follow(document: Raw, start: unknown): Raw | undefined {
  let node = start;
  for (let step = 0; step < LONGEST_REF_CHAIN && isRecord(node); step++) {
    if (typeof node.$ref !== "string") return node;
    node = lookUp(document, node.$ref);
  }
  return undefined;
}
