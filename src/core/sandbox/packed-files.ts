import { concatBytes } from "@noble/hashes/utils.js";
import { attempt, attemptAsync, sumBy } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import { isJunk } from "../../shared/files.ts";
import { formatBytes } from "../../shared/limits.ts";
import { plural } from "../../shared/text.ts";
import { zipEntries } from "./zip.ts";

export interface PackedFile {
  path: string;
  bytes: Uint8Array;
}

export interface PackLimits {
  files: number;
  bytes: number;
}

const isZip = ([p, k, version = 0]: Uint8Array): boolean => p === 0x50 && k === 0x4b && version < 8;

const unreadable = (): ApiError =>
  new ApiError("invalid_request", "The zip is damaged or has a password. Make it again, without one.");

function requireRoom(limits: PackLimits, count: number, bytes: number): void {
  const pastLimit = (amount: string, limit: string): ApiError =>
    new ApiError("too_large", `The import holds ${amount}, past the limit of ${limit}. Import it in parts.`);
  if (count > limits.files) throw pastLimit(plural(count, "file"), limits.files.toLocaleString("en"));
  if (bytes > limits.bytes) throw pastLimit(`${formatBytes(bytes)} of text`, formatBytes(limits.bytes));
}

/** Unpacks a zip, after checking its sizes. Bytes that are not a zip are returned as a single file. */
export async function filesIn(bytes: Uint8Array, limits: PackLimits, filename = ""): Promise<PackedFile[]> {
  if (!isZip(bytes)) {
    requireRoom(limits, 1, bytes.length);
    return [{ path: filename.replaceAll("\\", "/"), bytes }];
  }
  const [, listed] = await attemptAsync(() => zipEntries(bytes));
  const entries = listed?.filter(({ name }) => !isJunk(name));
  if (!entries) throw unreadable();
  requireRoom(
    limits,
    entries.length,
    sumBy(entries, ({ size }) => size),
  );
  const [, files] = attempt(() =>
    entries.map((entry) => ({
      path: entry.name,
      bytes: concatBytes(...entry.pieces()),
    })),
  );
  if (!files) throw unreadable();
  return files.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}
