import { ApiError } from "../../api/errors.ts";
import type { FileText } from "../../api/files.ts";
import type { ImportedDocument } from "../../api/knowledge.ts";
import { clip } from "../../api/text.ts";
import { storableText } from "../../platform/database.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { addEntry, changeEntry, findBySource } from "./store.ts";

const TITLE_CHARS = 150;

export interface ImportOptions {
  filename: string;
  title?: string;
  tags?: string[];
  replace: boolean;
}

function titleOf({ title, text }: FileText, filename: string): string {
  const heading = /\.(md|markdown)$/i.test(filename) ? /^\s*# +(.+)/.exec(text)?.[1] : undefined;
  const own = storableText(clip((title ?? heading ?? "").replace(/\s+/g, " ").trim(), TITLE_CHARS));
  return own || filename.replace(/^.*[/\\]|\.\w+$/g, "") || filename;
}

/** Importing the same file again changes nothing. */
export async function importDocument(
  workspace: Workspace,
  read: FileText,
  { filename, title, tags, replace }: ImportOptions,
): Promise<ImportedDocument> {
  const { text, note } = read;
  if (text.trim() === "")
    throw new ApiError("invalid_request", `${filename} has no text to import. ${note ?? ""}`.trim());
  const before = await findBySource(workspace, filename);
  if (!before) {
    return {
      ...(await addEntry(workspace, {
        kind: "document",
        source: filename,
        title: title ?? titleOf(read, filename),
        tags: tags ?? [],
        text,
      })),
      note,
    };
  }
  const { text: stored, ...summary } = before;
  const isSame = stored === storableText(text);
  if (isSame && !title && !tags) return { ...summary, note };
  if (!isSame && !replace)
    throw new ApiError(
      "conflict",
      `A different document came from ${filename}. Ask to replace it, or use another filename.`,
    );
  return { ...(await changeEntry(workspace, before, { title, tags, text })), note };
}
