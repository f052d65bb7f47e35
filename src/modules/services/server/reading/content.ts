import Papa from "papaparse";
import { parseJson } from "../../../../core/platform/json.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { mountedPath } from "../address.ts";
import type { ServiceReply } from "../http.ts";
import type { Reply } from "../integration.ts";

function csvRecords(text: string): JsonObject[] {
  const { data } = Papa.parse<string[]>(text, { skipEmptyLines: "greedy" });
  // Lines of one cell above a wider header are a title.
  const start = data.findIndex((row) => row.filter((cell) => cell.trim()).length > 1);
  const [header = [], ...rows] = data.slice(Math.max(start, 0));
  const names = header.map((name, at) =>
    header.indexOf(name) < at || !name.trim() ? `${name || "column"}_${at + 1}` : name.trim(),
  );
  return rows.map((row) =>
    Object.fromEntries(row.map((cell, at) => [names[at] ?? `column_${at + 1}`, cell])),
  );
}

/** A reply as data: parsed JSON, JSON Lines or CSV as records, or else its text. */
export function contentOf({ headers, text }: ServiceReply): unknown {
  const type = headers.get("content-type")?.toLowerCase() ?? "";
  if (/csv|tab-separated/.test(type)) return csvRecords(text);
  if (text.trim() === "") return null;
  const json = parseJson(text);
  if (json !== undefined) return json;
  const lines = /json/.test(type) ? text.trim().split("\n").map(parseJson) : [undefined];
  if (!lines.includes(undefined)) return lines;
  return text.includes("\0") || /^(image|audio|video)\/(?!svg)|pdf|zip/.test(type)
    ? `(A file of type ${type}, which cannot be shown.)`
    : text;
}

export const parsed = (serviceUrl: string, reply: ServiceReply): Reply => ({
  ...reply,
  path: mountedPath(serviceUrl, reply.url),
  content: contentOf(reply),
});
