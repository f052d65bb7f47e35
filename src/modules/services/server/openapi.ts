// Shorthand for the references that integrations write for themselves.

import type { JsonObject } from "../../../shared/common.ts";

/** A name that ends in `*` is required, and one in braces is part of the path. One that ends in `[]`, or is in `lists`, repeats. */
export function operation(
  summary: string,
  parameters: Record<string, string> = {},
  lists: string[] = [],
): JsonObject {
  return {
    summary,
    parameters: Object.entries(parameters).map(([written, description]) => {
      const name = written.replace(/[*{}]/g, "");
      const isList = name.endsWith("[]") || lists.includes(name);
      return {
        name,
        description,
        in: written.startsWith("{") ? "path" : "query",
        required: name !== written,
        schema: isList ? { type: "array", items: { type: "string" } } : { type: "string" },
      };
    }),
    responses: { 200: { content: { "application/json": { schema: {} } } } },
  };
}

export const reference = (title: string, version: string, base: string, paths: JsonObject): JsonObject => ({
  openapi: "3.0.3",
  info: { title, version },
  servers: [{ url: base }],
  paths,
});
