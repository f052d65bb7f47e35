import type { JsonObject } from "../../../src/api/common.ts";

export const prettyJson = (value: unknown): string => JSON.stringify(value, null, 2);

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value instanceof Object && !Array.isArray(value) ? (value as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}
