// One version of a file.

import { attempt } from "es-toolkit";
import { plural } from "../../../../../../shared/text.ts";
import { Refusal } from "../../../predicting/prediction.ts";
import { inPath, type RepoWrite, urlIn } from "../writes/repo-write.ts";

export interface Version {
  bytes: Uint8Array;
  /** Absent for a file that is binary, or not UTF-8. */
  text?: string;
  /** Git's name for it. Absent until it is committed. */
  sha?: string;
}

/** A byte-order mark stays in the text, so that encoding it again gives the same bytes. */
export function versionOf(bytes: Uint8Array): Version {
  const [, text] = attempt(() => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  return text === null || text.includes("\0") ? { bytes } : { bytes, text };
}

export const fromText = (text: string): Version => versionOf(new TextEncoder().encode(text));

export function fromBase64(content: string): Version | undefined {
  const [, bytes] = attempt(() => Uint8Array.fromBase64(content));
  return bytes ? versionOf(bytes) : undefined;
}

/** A repository names its objects by SHA-1 or by SHA-256. */
export const algorithmOf = (id: string): string => (id.length === 64 ? "SHA-256" : "SHA-1");

export async function objectId(type: "blob" | "tree", bytes: Uint8Array, algorithm: string): Promise<string> {
  const object = await new Blob([`${type} ${bytes.length}\0`, bytes]).arrayBuffer();
  return new Uint8Array(await crypto.subtle.digest(algorithm, object)).toHex();
}

/** What a diff has for a file. */
export async function inDiff({ bytes, text }: Version): Promise<string> {
  if (text !== undefined) return text;
  return `(Not text: ${plural(bytes.length, "byte")}, ${(await objectId("blob", bytes, "SHA-1")).slice(0, 12)})`;
}

export async function readVersion(call: RepoWrite, ref: string, path: string): Promise<Version | undefined> {
  const reading = await call.write.read(
    urlIn(call, `contents/${inPath(path)}?${new URLSearchParams({ ref })}`),
  );
  if (reading.state === "absent") return undefined;
  if (reading.state === "unreadable") throw new Refusal(`${path} could not be read. ${reading.why}`);
  const { type = "folder", content, sha } = Object(reading.value);
  if (type !== "file") throw new Refusal(`${path} is a ${type}, and not a file.`);
  const version = fromBase64(content ?? "");
  // Gitea leaves out the content of a large file.
  if (!version || (await objectId("blob", version.bytes, algorithmOf(sha))) !== sha)
    throw new Refusal(`${path} could not be read whole, so it cannot be changed from here.`);
  return { ...version, sha };
}
