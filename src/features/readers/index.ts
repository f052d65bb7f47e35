import { Buffer } from "node:buffer";
import { z } from "zod";
import { defineTool, type ToolContext } from "../../core/engine/tool.ts";
import { Offset, partOf } from "../../core/engine/untrusted.ts";
import type { Feature } from "../../core/module.ts";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import {
  listFiles,
  mediaTypeOf,
  openOriginal,
  readDocument,
  requireFile,
  textOfFile,
} from "../files/index.ts";
import { fetchPage, requirePublic } from "./fetch-page.ts";
import { webSearch } from "./web-search.ts";

const FILES_LISTED = 50;

const isImage = (mediaType: string): boolean => /^image\/(?!svg)/.test(mediaType);

const question = z.string().max(2000).optional().describe("For an image: what to look for");

async function readImage(
  { conversation }: ToolContext,
  bytes: ArrayBuffer,
  mediaType: string,
  asked: string | undefined,
): Promise<JsonObject> {
  if (!/^image\/(png|jpeg|gif|webp)$/.test(mediaType))
    throw new ApiError("invalid_request", `Models read PNG, JPEG, GIF and WebP, and this is ${mediaType}.`);
  if (bytes.byteLength > LIMITS.imageBytes)
    throw new ApiError(
      "too_large",
      `The image is larger than the limit of ${formatBytes(LIMITS.imageBytes)}.`,
    );
  const text = await conversation.look(
    `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`,
    asked,
  );
  return partOf({ text, note: "This is a model's description of the image." }, 0);
}

const readFile = defineTool({
  name: "read_file",
  description:
    "Read one of the user's files: a PDF, Word document, web page, text or image. With no file_id, list their files.",
  schema: z.object({
    file_id: z.string().max(100).optional(),
    offset: Offset,
    question,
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

const readUrl = defineTool({
  name: "read_url",
  description:
    "Read the main text of a public web page, PDF or image. Give the address exactly as the user or a search result gave it.",
  schema: z.object({ url: z.string().trim().max(2000), offset: Offset, question }),
  effect: "read",
  takesSecrets: true,
  async review({ url }, { conversation }) {
    requirePublic(URL.parse(url));
    if (conversation.hasGiven(url)) return undefined;
    return `Open ${url}. Neither you nor a search result gave this address, and an address can carry data out.`;
  },
  async run({ url, offset, question }, context) {
    const {
      bytes,
      mediaType,
      charset,
      url: final,
    } = await fetchPage(context.web.fetch, requirePublic(URL.parse(url)), context.signal);
    const open = async () => ({ bytes: new Blob([bytes]).stream(), mediaType, charset, isFromWeb: true });
    const content = isImage(mediaType)
      ? await readImage(context, bytes.buffer, mediaType, question)
      : partOf(await readDocument(context, open), offset);
    return { url, ...(final.href !== URL.parse(url)?.href && { redirected_to: final.href }), ...content };
  },
});

export const readers: Feature = { name: "Readers", routes: [], tools: [readFile, readUrl, webSearch] };
