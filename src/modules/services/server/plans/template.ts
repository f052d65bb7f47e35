// Fills in `{{name}}`. It makes one pass, so a value is never expanded again.

import { isPlainObject } from "es-toolkit";
import type { ApiCall } from "../api-call.ts";
import { Refusal } from "../predicting/prediction.ts";

const TOKEN = /\\\{\{|\{\{([^{}]{1,300})\}\}/g;
const ONLY_A_PLACEHOLDER = /^\{\{([^{}]{1,300})\}\}$/;

/** Gives `undefined` for a name that is to stay as it is written. */
export type Lookup = (name: string) => unknown;

const asText = (value: unknown): string =>
  value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

function fillText(
  text: string,
  lookup: Lookup,
  write: (value: unknown, name: string) => string = asText,
): string {
  return text.replace(TOKEN, (token, name: string | undefined) => {
    if (name === undefined) return "{{";
    const value = lookup(name.trim());
    return value === undefined ? token : write(value, name.trim());
  });
}

/** The name in a string that is only a placeholder. */
export const soleName = (template: unknown): string | undefined =>
  typeof template === "string" ? ONLY_A_PLACEHOLDER.exec(template)?.[1]?.trim() : undefined;

/** The template that gives this very value. */
export const escaped = <T>(value: T): T =>
  value === undefined ? value : JSON.parse(JSON.stringify(value).replaceAll("{{", "\\\\{{"));

export function fill(template: unknown, lookup: Lookup): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, lookup));
  if (isPlainObject(template))
    return Object.fromEntries(
      Object.entries(template).map(([key, value]) => [fillText(key, lookup), fill(value, lookup)]),
    );
  if (typeof template !== "string") return template;
  const name = soleName(template);
  const value = name === undefined ? undefined : lookup(name);
  return value === undefined ? fillText(template, lookup) : value;
}

/** An empty segment, or one of dots, would address the collection or its parent. */
function asSegment(value: unknown, name: string): string {
  const text = asText(value);
  if (/^\s*$|^\.{1,2}$/.test(text))
    throw new Refusal(
      `{{${name}}} is ${text.trim() ? `"${text}"` : "empty"}, which cannot be part of a path.`,
    );
  return encodeURIComponent(text.toWellFormed());
}

export const fillCall = ({ path, params, body, ...rest }: ApiCall, lookup: Lookup): ApiCall => ({
  ...rest,
  path: fillText(path, lookup, asSegment),
  params: fill(params, lookup) as ApiCall["params"],
  body: fill(body, lookup),
});

/** Every name that is in braces, known or not. */
export function namesIn(template: unknown): string[] {
  const names = new Set<string>();
  fill(template, (name) => void names.add(name));
  return [...names];
}
