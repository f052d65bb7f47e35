import { Buffer } from "node:buffer";
import { z } from "zod";
import { Offset } from "../../../core/engine/text-pages.ts";
import { defineTool, type ToolContext } from "../../../core/engine/tool.ts";
import type { Prefetch } from "../../../core/engine/toolkit.ts";
import { partOf } from "../../../core/engine/untrusted.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { textOf } from "../../../shared/messages.ts";
import { clip } from "../../../shared/text.ts";
import { FILE_LIMITS } from "../contract/limits.ts";
import { openOriginal } from "./originals.ts";
import { listFiles, requireFile } from "./store.ts";
import { mediaTypeOf, textOfFile } from "./text.ts";

const FILES_LISTED = 50;

export const isImage = (mediaType: string): boolean => /^image\/(?!svg)/.test(mediaType);

export const ImageQuestion = z.string().max(2000).optional().describe("For an image: what to look for");

export async function readImage(
  { conversation }: ToolContext,
  bytes: ArrayBuffer,
  mediaType: string,
  asked: string | undefined,
): Promise<JsonObject> {
  if (!/^image\/(png|jpeg|gif|webp)$/.test(mediaType))
    throw new ApiError("invalid_request", `Models read PNG, JPEG, GIF and WebP, and this is ${mediaType}.`);
  if (bytes.byteLength > FILE_LIMITS.imageBytes)
    throw new ApiError(
      "too_large",
      `The image is larger than the limit of ${formatBytes(FILE_LIMITS.imageBytes)}.`,
    );
  const text = await conversation.look(
    `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`,
    asked,
  );
  return partOf({ text, note: "This is a model's description of the image." }, 0);
}

export const readFile = defineTool({
  name: "read_file",
  description:
    "Read one of the user's files: a PDF, Word document, web page, text or image. With no file_id, list their files.",
  schema: z.object({
    file_id: z.string().max(100).optional(),
    offset: Offset,
    question: ImageQuestion,
    encoding: z.string().max(40).optional().describe("Only for text that is not UTF-8"),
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
      };
    }
    const file = await requireFile(context, file_id);
    const mediaType = mediaTypeOf(file.name);
    const content = isImage(mediaType)
      ? await readImage(context, await (await openOriginal(context, file)).arrayBuffer(), mediaType, question)
      : partOf(await textOfFile(context, file, encoding), offset);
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
