import { attempt, isPlainObject, mapKeys } from "es-toolkit";
import { parse } from "yaml";
import { z } from "zod";
import { storableText } from "../../../core/platform/database.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, describeIssues } from "../../../shared/errors.ts";
import type { FileText } from "../../../shared/files.ts";
import { splitFrontMatter } from "../../../shared/manifests.ts";
import { unpasted } from "../../../shared/pasted-yaml.ts";
import { HIDDEN } from "../../../shared/secrets/placeholder.ts";
import { clip, plural } from "../../../shared/text.ts";
import { type ImportedDocument, Tags } from "../contract/knowledge.ts";
import { addEntry, changeEntry, findBySource } from "./store.ts";

const TITLE_CHARS = 150;

interface ImportOptions {
  filename: string;
  title?: string;
  tags?: string[];
  replace: boolean;
}

const FRONT_MATTER_CHARS = 8000;

const FrontMatter = z.object({
  title: z.string().optional(),
  tags: z
    .union([z.array(z.string()), z.string().transform((tags) => tags.split(/[,，]|\s(?=#)/))])
    .transform((tags) => tags.filter((tag) => tag.trim()))
    .pipe(Tags)
    .optional(),
});

interface About {
  title?: string;
  tags?: string[];
  note?: string;
}

/** The title and tags of a markdown file, from its front matter or its first heading. */
function aboutMarkdown(text: string): About {
  const { header = "", body = text } = splitFrontMatter(text.slice(0, FRONT_MATTER_CHARS)) ?? {};
  const heading = /^\s*#[^\S\n]+(.+)/.exec(body)?.[1];
  // Every value is taken for text, so that a title or a tag such as 1.10 stays as it is.
  const [yamlError, given] = attempt<unknown, Error>(() =>
    parse(unpasted(header), { schema: "failsafe", logLevel: "error" }),
  );
  const fields = isPlainObject(given) ? mapKeys(given, (_, name) => String(name).toLowerCase()) : {};
  const [title, tags] = [
    FrontMatter.pick({ title: true }).safeParse(fields),
    FrontMatter.pick({ tags: true }).safeParse(fields),
  ];
  const error = title.error ?? tags.error;
  const problem = yamlError?.message.split("\n")[0]?.replace(/:$/, "") ?? (error && describeIssues(error));
  return {
    title: title.data?.title || heading,
    tags: tags.data?.tags,
    note: problem && `Its front matter was not all read: ${problem}.`,
  };
}

function about(read: FileText, filename: string): { title: string; tags: string[]; note?: string } {
  const {
    title = read.title ?? "",
    tags = [],
    note,
  } = /\.(mdx?|markdown)$/i.test(filename) ? aboutMarkdown(read.text) : {};
  const own = storableText(clip(title.replace(/\s+/g, " ").trim(), TITLE_CHARS));
  return { title: own || filename.replace(/^.*[/\\]|\.\w+$/g, "") || filename, tags, note };
}

/** Importing the same file again changes nothing. */
export async function importDocument(
  workspace: Workspace,
  read: FileText,
  { filename, title, tags, replace }: ImportOptions,
): Promise<ImportedDocument> {
  const { text, secrets_hidden } = read;
  const hidden = secrets_hidden && `${plural(secrets_hidden, "secret")} became ${HIDDEN}.`;
  const own = about(read, filename);
  const note = [read.note, own.note, hidden].filter(Boolean).join(" ") || undefined;
  if (text.trim() === "")
    throw new ApiError("invalid_request", `${filename} has no text to import. ${note ?? ""}`.trim());
  let before = await findBySource(workspace, filename);
  if (!before) {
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
      { reason: "already_exists" },
    );
  return { ...(await changeEntry(workspace, before, { title, tags, text }, "imported")), note };
}
