import { Buffer } from "node:buffer";
import { z } from "zod";
import type { ToolContext } from "../../../core/engine/tool.ts";
import { partOf } from "../../../core/engine/untrusted.ts";
import type { JsonObject } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { FILE_LIMITS } from "../contract/limits.ts";

export const ImageQuestion = z.string().max(2000).optional().describe("For an image");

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
