import { isPlainObject } from "es-toolkit";
import Papa from "papaparse";
import type { JsonObject } from "../../../api/common.ts";
import { clip } from "../../../api/text.ts";
import { parseJson } from "../../../platform/json.ts";
import type { ServiceReply } from "../connection.ts";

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

/** What an envelope holds beside its list. */
const ENVELOPE_FIELD =
  /^(_?links|_?meta(data)?|ok|status|success|code|message|kind|object|api_?version|start|skip|next|prev(ious)?)$|count|total|pag(e|ing|ination)|cursor|offset|limit|has_?(more|next)|^next|^@|_metadata$/i;

/** InfluxDB puts notes after `#`, and starts each table with a header of its own. */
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

/** The list that a reply is, or wraps. A thing that merely has a list in it, such as an issue's labels, is none. */
export function listIn(content: unknown, depth = 0): unknown[] | undefined {
  if (Array.isArray(content)) return content;
  if (!isPlainObject(content) || "id" in content || depth > 1) return undefined;
  for (const field of LIST_FIELDS) {
    const list = listIn(content[field], depth + 1);
    if (list) return list;
  }
  const [only, another] = Object.keys(content).filter(
    (field) => !ENVELOPE_FIELD.test(field) || (Array.isArray(content[field]) && !/links/.test(field)),
  );
  return only !== undefined && another === undefined && Array.isArray(content[only])
    ? content[only]
    : undefined;
}

/** Says how a service refused a request, in its own words where they are not a web page. */
export function refusalIn(name: string, { status, headers, text }: ServiceReply): string {
  const wait = headers.get("retry-after");
  const words = /^\s*</.test(text) ? "" : clip(text.trim(), EXCERPT_CHARS);
  return `${name} answered HTTP ${status}${wait ? ` and asks to wait (Retry-After: ${wait})` : ""}${words ? `: ${words}` : "."}`;
}
