// Stores the files that guest code wrote.

import type { Workspace } from "../../../core/platform/workspace.ts";
import { FileName, type StoredFile } from "../../../shared/files.ts";
import { saveFile } from "../../files/server/index.ts";
import type { CodeFile } from "../contract/code.ts";

export async function saveOutputs(workspace: Workspace, files: CodeFile[]): Promise<StoredFile[]> {
  const saved: StoredFile[] = [];
  for (const [index, { name, bytes }] of files.entries()) {
    // Folders become part of the name, so that guest code has no say in where a client saves the file.
    const flat = FileName.safeParse(name.replace(/[/\\]/g, "_")).data ?? `file-${index + 1}`;
    saved.push(await saveFile(workspace, { kind: "output", name: flat, bytes }));
  }
  return saved;
}
