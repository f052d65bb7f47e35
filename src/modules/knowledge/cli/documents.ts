import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { unreadable } from "../../../cli/files/upload.ts";
import { workingFolder } from "../../../cli/invocation.ts";

/**
 * The file types that are imported from a folder. Others are skipped, since they may hold keys and the whole
 * team can read the knowledge base.
 */
const DOCUMENT = /\.(md|markdown|txt|rst|adoc|pdf|docx|html?)$/i;

export interface Found {
  /** `filename` starts at the folder that was named, so it is the same from any working folder. */
  documents: { path: string; filename: string }[];
  leftOut: number;
}

async function walk(path: string, filename: string, found: Found): Promise<void> {
  const entries = await readdir(path, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const inner = { path: join(path, entry.name), filename: `${filename}/${entry.name}` };
    if (entry.isDirectory()) await walk(inner.path, inner.filename, found);
    else if (entry.isFile() && DOCUMENT.test(entry.name)) found.documents.push(inner);
    else found.leftOut++;
  }
}

/** Lists the files that were named, and the documents inside the folders that were named. */
export async function findDocuments(typedPaths: string[]): Promise<Found> {
  const found: Found = { documents: [], leftOut: 0 };
  for (const typed of typedPaths) {
    const path = resolve(workingFolder(), typed);
    try {
      if ((await stat(path)).isDirectory()) await walk(path, basename(path), found);
      else found.documents.push({ path, filename: basename(path) });
    } catch (error) {
      throw unreadable(typed, error as NodeJS.ErrnoException);
    }
  }
  return found;
}
