import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { decodeText } from "../../shared/decode-text.ts";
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

export const readNamedFile = (typed: string): Promise<Uint8Array> =>
  readFile(resolve(workingFolder(), typed)).catch((error: NodeJS.ErrnoException) =>
    Promise.reject(unreadable(typed, error)),
  );

/** A UTF-8 file that the user named. */
export const readTextFile = async (typed: string): Promise<string> =>
  asText(await readNamedFile(typed), typed);
