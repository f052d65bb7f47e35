import type { JsonObject } from "../../../src/shared/common.ts";

export const prettyJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** Spells out direction overrides and zero-width spaces, which could make a value read as another. */
export const revealHidden = (text: string): string =>
  text.replace(
    /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16)}`,
  );

export const visibleJson = (value: unknown): string => revealHidden(prettyJson(value));

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value instanceof Object && !Array.isArray(value) ? (value as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}
