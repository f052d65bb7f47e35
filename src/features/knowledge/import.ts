import { attempt } from "es-toolkit";
import { parse } from "yaml";
import { z } from "zod";
import { ApiError } from "../../api/errors.ts";
import type { FileText } from "../../api/files.ts";
import { type ImportedDocument, Tags } from "../../api/knowledge.ts";
import { HIDDEN } from "../../api/secrets/placeholder.ts";
import { clip, plural } from "../../api/text.ts";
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

const FrontMatter = z.object({
  title: z.string().optional().catch(undefined),
  tags: Tags.optional().catch(undefined),
});

/** What markdown says of itself, in its front matter or its first heading. */
function aboutMarkdown(text: string): z.infer<typeof FrontMatter> {
  const [head = "", yaml = ""] = /^---\r?\n(.{0,4000}?)\n---\r?\n/s.exec(text) ?? [];
  const [, fields] = attempt(() => FrontMatter.parse(parse(yaml.trimEnd(), { logLevel: "error" })));
  return { ...fields, title: fields?.title ?? /^\s*# +(.+)/.exec(text.slice(head.length))?.[1] };
}

function about(read: FileText, filename: string): { title: string; tags: string[] } {
  const { title = read.title ?? "", tags = [] } = /\.(md|markdown)$/i.test(filename)
    ? aboutMarkdown(read.text)
    : {};
  const own = storableText(clip(title.replace(/\s+/g, " ").trim(), TITLE_CHARS));
  return { title: own || filename.replace(/^.*[/\\]|\.\w+$/g, "") || filename, tags };
}

/** Importing the same file again changes nothing. */
export async function importDocument(
  workspace: Workspace,
  read: FileText,
  { filename, title, tags, replace }: ImportOptions,
): Promise<ImportedDocument> {
  const { text, secrets_hidden } = read;
  const hidden = secrets_hidden && `${plural(secrets_hidden, "secret")} became ${HIDDEN}.`;
  const note = [read.note, hidden].filter(Boolean).join(" ") || undefined;
  if (text.trim() === "")
    throw new ApiError("invalid_request", `${filename} has no text to import. ${note ?? ""}`.trim());
  let before = await findBySource(workspace, filename);
  if (!before) {
    const own = about(read, filename);
    try {
      return {
        ...(await addEntry(workspace, {
          kind: "document",
          source: filename,
          by_assistant: false,
          title: title ?? own.title,
          tags: tags ?? own.tags,
          text,
        })),
        note,
      };
    } catch (error) {
      // Another import of this file may have got in first.
      before = await findBySource(workspace, filename);
      if (!before) throw error;
    }
  }
  const { text: stored, ...summary } = before;
  const isSame = stored === storableText(text);
  if (isSame && !title && !tags) return { ...summary, note };
  if (!isSame && !replace)
    throw new ApiError(
      "conflict",
      `A different document came from ${filename}. Ask to replace it, or use another filename.`,
    );
  return { ...(await changeEntry(workspace, before, { title, tags, text }, "imported")), note };
}
