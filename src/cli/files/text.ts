import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { decodeText } from "../../api/decode-text.ts";
import { CliError } from "../failure.ts";
import { workingFolder } from "../invocation.ts";
import { unreadable } from "./upload.ts";

export function asText(bytes: Uint8Array, name: string): string {
  try {
    return decodeText(bytes, { name });
  } catch (error) {
    throw new CliError("usage", (error as Error).message);
  }
}

/** A UTF-8 file that the user named. */
export const readTextFile = (typed: string): Promise<string> =>
  readFile(resolve(workingFolder(), typed)).then(
    (bytes) => asText(bytes, typed),
    (error: NodeJS.ErrnoException) => Promise.reject(unreadable(typed, error)),
  );
