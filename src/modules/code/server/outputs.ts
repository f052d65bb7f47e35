// Stores the files that guest code wrote.

import type { Workspace } from "../../../core/platform/workspace.ts";
import { isApiError } from "../../../shared/errors.ts";
import { FileName, type StoredFile } from "../../../shared/files.ts";
import { type FileRows, withImportAdvice } from "../../data/contract/imports.ts";
import { saveRowsOf } from "../../data/server/index.ts";
import { saveFile } from "../../files/server/index.ts";
import type { CodeFile } from "../contract/code.ts";

const TABLE_FILE = /\.(csv|tsv|json|jsonl|ndjson|xlsx)$/i;

type Output = StoredFile & Partial<Pick<FileRows, "result_id" | "row_count">> & { not_a_table?: string };

/** A table also gets a handle, for SQL, a widget, an export or a plan. `unproven` is whether an input was. */
export async function saveOutputs(
  workspace: Workspace,
  files: CodeFile[],
  unproven: boolean,
): Promise<Output[]> {
  async function asTable(file: StoredFile, bytes: Uint8Array): Promise<Output> {
    try {
      const { result_id, row_count } = await saveRowsOf(workspace, file, bytes, unproven);
      return { ...file, result_id, row_count };
    } catch (error) {
      if (!isApiError(error)) throw error;
      return { ...file, not_a_table: withImportAdvice(error.message) };
    }
  }
  const saved: Output[] = [];
  for (const [index, { name, bytes }] of files.entries()) {
    // Folders become part of the name, so that guest code has no say in where a client saves the file.
    const flat = FileName.safeParse(name.replace(/[/\\]/g, "_")).data ?? `file-${index + 1}`;
    const file = await saveFile(workspace, { kind: "output", name: flat, bytes });
    saved.push(TABLE_FILE.test(flat) ? await asTable(file, bytes) : file);
  }
  return saved;
}
