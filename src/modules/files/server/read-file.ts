import { z } from "zod";
import { Offset } from "../../../core/engine/text-pages.ts";
import { defineTool } from "../../../core/engine/tool.ts";
import type { Prefetch } from "../../../core/engine/toolkit.ts";
import { searchablePart } from "../../../core/engine/untrusted.ts";
import { textOf } from "../../../shared/messages.ts";
import { clip } from "../../../shared/text.ts";
import { isImage } from "../contract/documents.ts";
import { ImageQuestion, readImage } from "./image.ts";
import { openOriginal } from "./originals.ts";
import { listFiles, requireFile } from "./store.ts";
import { mediaTypeOf, textOfFile } from "./text.ts";

const FILES_LISTED = 50;

export const readFile = defineTool({
  name: "read_file",
  description: "Read a user's document or image. With no file_id, list them.",
  schema: z.object({
    file_id: z.string().max(100).optional(),
    offset: Offset,
    question: ImageQuestion,
    encoding: z.string().max(40).optional().describe("If not UTF-8"),
  }),
  effect: "read",
  async run({ file_id, offset, question, encoding }, context) {
    if (!file_id) {
      const { items, next } = await listFiles(context, { limit: FILES_LISTED });
      return {
        columns: ["file_id", "path", "bytes"],
        rows: items.map(({ id, path, size }) => [id, path, size]),
        row_count: items.length,
        complete: next === null,
        ...(next !== null && { cut: true }),
      };
    }
    const file = await requireFile(context, file_id);
    const mediaType = mediaTypeOf(file.name);
    const content = isImage(mediaType)
      ? await readImage(context, await (await openOriginal(context, file)).arrayBuffer(), mediaType, question)
      : await searchablePart(context.results, await textOfFile(context, file, encoding), offset);
    return { file_id, name: file.name, ...content };
  },
});

const QUESTION_CHARS = 1000;

/** Reads a message's attachments. */
export const prefetch: Prefetch = (content = "") => {
  const question = clip(textOf(content).trim(), QUESTION_CHARS) || undefined;
  const files = typeof content === "string" ? [] : content.filter((block) => block.type === "file");
  return files.map(({ file_id }) => ({
    name: readFile.name,
    args: { file_id, ...(question && { question }) },
  }));
};
