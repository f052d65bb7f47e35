import { isPlainObject, mapValues, maxBy } from "es-toolkit";
import Papa from "papaparse";
import { parseJson } from "../../../../core/platform/json.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { hideInText } from "../../../../shared/secrets/index.ts";
import { clip } from "../../../../shared/text.ts";
import type { ServiceReply } from "../connection.ts";
import { isPaged, type Reply } from "./signals.ts";

const EXCERPT_CHARS = 1000;

const LIST_FIELDS = [
  "results",
  "items",
  "data",
  "result",
  "records",
  "value",
  "values",
  "rows",
  "entries",
  "content",
  "list",
];

/** InfluxDB's CSV has annotation lines that start with `#`, and repeats the header for each table. */
function csvRecords(text: string): JsonObject[] {
  const isFlux = /^(#\w+,|,result,table)/.test(text);
  const { data } = Papa.parse<string[]>(text, { skipEmptyLines: "greedy", comments: isFlux && "#" });
  // Lines of one cell above a wider header are a title.
  const start = Math.max(
    data.findIndex((row) => row.filter((cell) => cell.trim()).length > 1),
    0,
  );
  const records: JsonObject[] = [];
  let header: string[] | undefined;
  for (const row of data.slice(start)) {
    if (!header || (isFlux && row[1] === "result" && row[2] === "table")) {
      header = row.map((name, at) =>
        row.indexOf(name) < at || !name.trim() ? `${name || "column"}_${at + 1}` : name.trim(),
      );
    } else {
      const names = header;
      records.push(
        Object.fromEntries(
          row.map((cell, at) => [names[at] ?? `column_${at + 1}`, cell]).slice(isFlux ? 1 : 0),
        ),
      );
    }
  }
  return records;
}

/** A reply as data: parsed JSON, CSV as records, or else its text. */
export function contentOf({ headers, text }: ServiceReply): unknown {
  const type = headers.get("content-type")?.toLowerCase() ?? "";
  if (/csv|tab-separated/.test(type)) return csvRecords(text);
  if (text.trim() === "") return null;
  const json = parseJson(text);
  if (json !== undefined) return json;
  return text.includes("\0") || /^(image|audio|video)\/|pdf|zip/.test(type)
    ? `(A file of type ${type}, which cannot be shown.)`
    : text;
}

function knownList(content: unknown, depth: number): unknown[] | undefined {
  if (Array.isArray(content)) return content;
  if (!isPlainObject(content) || "id" in content || depth > 1) return undefined;
  return LIST_FIELDS.map((field) => knownList(content[field], depth + 1)).find(Boolean);
}

const listsIn = (value: unknown, depth: number): unknown[][] => {
  if (Array.isArray(value)) return [value];
  return isPlainObject(value) && depth < 2
    ? Object.values(value).flatMap((inner) => listsIn(inner, depth + 1))
    : [];
};

/**
 * The list that a reply is, or wraps. A record that merely has a list field, such as an issue with labels, gives
 * `undefined`.
 */
export function listIn(reply: Reply): unknown[] | undefined {
  const { content } = reply;
  const known = knownList(content, 0);
  if (known || !isPlainObject(content) || "id" in content) return known;
  const lists = listsIn(content, 0);
  const hasRecords = (list: unknown[]): boolean => isPlainObject(list[0]);
  const isEnvelope =
    isPaged(reply) ||
    Object.keys(content).length === 1 ||
    (lists.length === 1 && lists.every(hasRecords) && !("name" in content));
  return isEnvelope ? maxBy(lists, ({ length }) => length) : undefined;
}

/** What a reply holds beside its list. */
export function envelopeOf(content: unknown, list: unknown[]): unknown {
  if (content === list) return undefined;
  return isPlainObject(content) ? mapValues(content, (inner) => envelopeOf(inner, list)) : content;
}

/** The error message for a refused request. It quotes the reply's body, unless that is HTML or XML. */
export function errorMessageOf(name: string, { url, status, headers, text }: ServiceReply): string {
  const wait = headers.get("retry-after");
  const words = /^\s*</.test(text) ? "" : clip(hideInText(text, url.pathname).trim(), EXCERPT_CHARS);
  return `${name} answered HTTP ${status}${wait ? ` and asks to wait (Retry-After: ${wait})` : ""}${words ? `: ${words}` : "."}`;
}
