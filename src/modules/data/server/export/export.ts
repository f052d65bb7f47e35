import { type OpenResult, UNPROVEN } from "../../../../core/platform/results.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../../../shared/limits.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { saveFile } from "../../../files/server/index.ts";
import type { ExportedFile, ExportFormat, ExportRequest } from "../../contract/exports.ts";
import { csv, json, markdown, type Pages } from "./formats.ts";
import { incompleteness } from "./incomplete.ts";
import { xlsx } from "./xlsx.ts";

/** A file is in memory twice while it is saved. Only JSON, which repeats its keys in each row, comes near this. */
const MAX_BYTES = 2 * LIMITS.fileBytes;
const PAGE_CHARS = 64 * 1024;

type Pieces = AsyncIterable<string | Uint8Array>;

const FORMATS: Record<ExportFormat, { extension: string; write(columns: string[], pages: Pages): Pieces }> = {
  csv: { extension: ".csv", write: csv },
  xlsx: { extension: ".xlsx", write: xlsx },
  json: { extension: ".json", write: json },
  markdown: { extension: ".md", write: markdown },
};

async function* pagesOf(result: OpenResult): AsyncGenerator<Cell[][]> {
  const parse = (text: string): Cell[][] => JSON.parse(`[${text.replaceAll("\n", ",")}]`);
  const decoder = new TextDecoder();
  let text = "";
  for await (const piece of await result.lines()) {
    text += decoder.decode(piece, { stream: true });
    for (let end = text.indexOf("\n", PAGE_CHARS); end >= 0; end = text.indexOf("\n", PAGE_CHARS)) {
      yield parse(text.slice(0, end));
      text = text.slice(end + 1);
    }
  }
  if (text) yield parse(text);
}

async function gather(pieces: Pieces): Promise<Uint8Array> {
  const encoder = new TextEncoder();
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const piece of pieces) {
    const part = typeof piece === "string" ? encoder.encode(piece) : piece;
    parts.push(part);
    size += part.length;
    if (size > MAX_BYTES) {
      throw new ApiError(
        "too_large",
        `The file would pass the limit of ${formatBytes(MAX_BYTES)}. Use format=csv or format=xlsx, which are smaller.`,
      );
    }
  }
  const bytes = new Uint8Array(size);
  for (let part = parts.pop(); part; part = parts.pop()) {
    size -= part.length;
    bytes.set(part, size);
  }
  return bytes;
}

/** Saves every row of a handle as a file. */
export async function exportResult(
  workspace: Workspace,
  id: string,
  { format, name }: ExportRequest,
): Promise<ExportedFile> {
  const result = await workspace.results.open(id);
  const { extension, write } = FORMATS[format];
  const stem = (name ?? `result-${id.slice(-8)}`).replace(/\.(csv|xlsx|json|md|markdown)$/i, "");
  const pages: Pages = { [Symbol.asyncIterator]: () => pagesOf(result) };
  const bytes = await gather(write(result.columns, pages));
  const file = await saveFile(workspace, { kind: "export", name: stem + extension, bytes });
  const incomplete = incompleteness(result);
  const doubt = result.unproven ? `The result ${UNPROVEN}` : undefined;
  const warning = incomplete ? `${incomplete} Only those were saved.` : doubt;
  if (warning) {
    // A file cannot say that it is a part, so a query that is given its id reads this handle instead.
    const { columns, rowCount, storedRows, partial, unproven } = result;
    const lines = await new Response(await result.lines()).text();
    await workspace.results.save({ columns, rowCount, storedRows, partial, unproven, lines }, file.id);
  }
  return {
    ...file,
    row_count: result.storedRows,
    complete: !warning,
    ...(incomplete && { cut: true }),
    warning,
  };
}
