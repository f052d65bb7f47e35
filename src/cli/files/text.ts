import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { workingFolder } from "../invocation.ts";
import { unreadable } from "./upload.ts";

/** A UTF-8 file that the user named, without its byte-order mark. */
export const readTextFile = (typed: string): Promise<string> =>
  readFile(resolve(workingFolder(), typed)).then(
    (bytes) => new TextDecoder().decode(bytes),
    (error: NodeJS.ErrnoException) => Promise.reject(unreadable(typed, error)),
  );
