// Turns result handles and stored files into the files that guest code finds.

import Papa from "papaparse";
import { z } from "zod";
import { completeness, requireUncut, UNPROVEN } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { Id } from "../../../shared/common.ts";
import { ApiError, notFound, parseOrRefuse, unlessMissing } from "../../../shared/errors.ts";
import { FileName } from "../../../shared/files.ts";
import { formatBytes } from "../../../shared/limits.ts";
import type { Cell } from "../../../shared/tables.ts";
import { openOriginal, requireFile } from "../../files/server/index.ts";
import { type CodeFile, MAX_CODE_FILES } from "../contract/code.ts";
import { CODE_LIMITS } from "../contract/limits.ts";

export const Inputs = z.union([z.array(z.string()), z.record(z.string(), z.string())]);

const PAGE_ROWS = 10_000;

interface Input extends CodeFile {
  /** Set for a handle that is not proven to hold all of its source. */
  note?: string;
}

function requireRoom(bytes: number, room: number): void {
  if (bytes > room)
    throw new ApiError(
      "too_large",
      `The inputs are larger than the limit of ${formatBytes(CODE_LIMITS.codeFileBytes)}.`,
    );
}

const csvLines = (rows: Cell[][]): string =>
  // A lone empty cell is quoted, or its row would read as a blank line.
  rows.length > 0 ? `${Papa.unparse(rows, { newline: "\n", quotes: (cell) => cell === "" })}\n` : "";

async function readHandle({ results }: Workspace, id: string, name: string, room: number): Promise<Input> {
  const isJson = name.toLowerCase().endsWith(".json");
  const result = await results.open(id);
  const { complete, cut } = completeness(result);
  requireUncut(`The result for ${name}`, { cut });
  const { columns } = result;
  const toObject = (row: Cell[]): string =>
    JSON.stringify(Object.fromEntries(columns.map((key, at) => [key, row[at]])));
  const toCells = (row: Cell[]): Cell[] => (row.length === 1 ? [row[0] ?? ""] : row);
  const pieces: string[] = [];
  let chars = 0;
  for (let offset = 0; offset < result.storedRows; ) {
    const rows = await result.rows(offset, PAGE_ROWS);
    if (rows.length === 0) break;
    const piece = isJson ? rows.map(toObject).join(",\n") : csvLines(rows.map(toCells));
    pieces.push(piece);
    chars += piece.length;
    requireRoom(chars, room);
    offset += rows.length;
  }
  const text = isJson ? `[${pieces.join(",\n")}]\n` : csvLines([columns]) + pieces.join("");
  const note = complete ? undefined : `${name} ${UNPROVEN}`;
  return { name, bytes: new TextEncoder().encode(text), note };
}

async function readInput(
  workspace: Workspace,
  given: string,
  name: string | undefined,
  room: number,
): Promise<Input> {
  const id = Id.safeParse(given).data;
  // A table that code wrote is a handle as well, and comes back as the file that it is.
  const file = await requireFile(workspace, given).catch(unlessMissing);
  if (file) {
    requireRoom(file.size, room);
    const rows =
      file.kind === "upload" ? undefined : await workspace.results.open(file.id).catch(unlessMissing);
    const note = rows && !completeness(rows).complete ? `${name ?? file.name} ${UNPROVEN}` : undefined;
    return { name: name ?? file.name, bytes: await (await openOriginal(workspace, file)).bytes(), note };
  }
  const handle = id && (await readHandle(workspace, id, name ?? `${id}.csv`, room).catch(unlessMissing));
  if (!handle) throw notFound(`The result or file "${given}"`);
  return handle;
}

export async function readInputs(
  workspace: Workspace,
  inputs: z.infer<typeof Inputs> = [],
): Promise<Input[]> {
  const wanted = Array.isArray(inputs)
    ? [...new Set(inputs)].map((id) => ({ id, name: undefined }))
    : Object.entries(inputs).map(([name, id]) => ({ id, name: parseOrRefuse(FileName, name) }));
  if (wanted.length > MAX_CODE_FILES)
    throw new ApiError("too_large", `A run takes at most ${MAX_CODE_FILES} inputs.`);

  const files: Input[] = [];
  let room: number = CODE_LIMITS.codeFileBytes;
  for (const { id, name } of wanted) {
    const file = await readInput(workspace, id, name, room);
    requireRoom(file.bytes.length, room);
    if (files.some((other) => other.name === file.name))
      throw new ApiError(
        "invalid_request",
        `Two inputs are named ${file.name}. Give inputs as a map from name to id.`,
      );
    room -= file.bytes.length;
    files.push(file);
  }
  return files;
}
