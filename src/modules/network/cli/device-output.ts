import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { CliError } from "../../../cli/failure.ts";
import { unreadable } from "../../../cli/files/upload.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { isJunk } from "../../../shared/files.ts";
import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import { type CaptureTime, captureTime, type DatedFile, filesWithin } from "../contract/capture-time.ts";
import { NETWORK_LIMITS } from "../contract/limits.ts";
import { zipFolder } from "../contract/network-upload.ts";

/** A file's folders may name its device, as in `devices/R1/show_version.txt`. */
const lastParts = (path: string, count: number): string => path.split(sep).slice(-count).join("/");

function requireRoom(typed: string, bytes: number, limit: number): void {
  if (bytes > limit)
    throw new CliError(
      "usage",
      `${typed} is over the limit of ${formatBytes(limit)}.`,
      "Import it in parts.",
    );
}

export interface DeviceOutput {
  body: Blob;
  filename?: string;
  captured?: CaptureTime;
}

async function packFolder(typed: string, folder: string): Promise<DeviceOutput> {
  const dated: DatedFile[] = [];
  const files: [string, Uint8Array][] = [];
  const root = basename(dirname(folder)) === "devices" ? lastParts(folder, 2) : basename(folder);
  let bytes = 0;
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const name = relative(folder, path).replaceAll(sep, "/");
    if (!entry.isFile() || isJunk(name)) continue;
    const { size, mtimeMs } = await stat(path);
    bytes += size;
    dated.push({ path: `${root}/${name}`, modified: mtimeMs });
    requireRoom(typed, bytes, NETWORK_LIMITS.snapshotBytes);
    files.push([`${root.replace(/^\.+/, "")}/${name}`, await readFile(path)]);
  }
  return { body: new Blob([zipFolder(files)]), filename: basename(folder), captured: captureTime(dated) };
}

/** A file as it is, or a folder as a zip. */
export async function readDeviceOutput(typed: string): Promise<DeviceOutput> {
  const path = resolve(workingFolder(), typed);
  try {
    const found = await stat(path);
    if (found.isDirectory()) return await packFolder(typed, path);
    requireRoom(typed, found.size, LIMITS.fileBytes);
    const filename = lastParts(path, 3);
    const body = new Blob([await readFile(path)]);
    const dated = await filesWithin({ path: filename, modified: found.mtimeMs }, body);
    return { body, filename, captured: captureTime(dated) };
  } catch (error) {
    throw error instanceof CliError ? error : unreadable(typed, error as NodeJS.ErrnoException);
  }
}
