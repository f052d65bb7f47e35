import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { workingFolder } from "../invocation.ts";
import { asText } from "../terminal/piped-input.ts";
import { unreadable } from "./upload.ts";

export const readNamedFile = (typed: string): Promise<Uint8Array> =>
  readFile(resolve(workingFolder(), typed)).catch((error: NodeJS.ErrnoException) =>
    Promise.reject(unreadable(typed, error)),
  );

/** A UTF-8 file that the user named. */
export const readTextFile = async (typed: string): Promise<string> =>
  asText(await readNamedFile(typed), typed);
