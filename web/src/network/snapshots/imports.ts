import { t } from "i18next";
import {
  type CaptureTime,
  captureTime,
  filesWithin,
} from "../../../../src/modules/network/contract/capture-time.ts";
import { NETWORK_LIMITS } from "../../../../src/modules/network/contract/limits.ts";
import type { ImportedSnapshot, SnapshotImport } from "../../../../src/modules/network/contract/network.ts";
import { zipFolder } from "../../../../src/modules/network/contract/network-upload.ts";
import { isJunk } from "../../../../src/shared/files.ts";
import { formatBytes } from "../../../../src/shared/limits.ts";
import { api } from "../../lib/api.ts";
import { refresh, refreshUnder } from "../../lib/queries.ts";

export const refreshNetwork = (): Promise<unknown> =>
  Promise.all([refreshUnder("/network"), refresh("/tables")]);

function post(body: Blob, options: SnapshotImport): Promise<ImportedSnapshot> {
  const query = Object.fromEntries(Object.entries(options).filter(([, value]) => value?.trim()));
  return api.request("POST", "/network/snapshots", { query, body });
}

export const importText = (text: string, options: SnapshotImport): Promise<ImportedSnapshot> =>
  post(new Blob([text]), options);

export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

export interface Picked {
  files: File[];
  captured: CaptureTime;
}

export async function pickFiles(chosen: File[]): Promise<Picked | undefined> {
  const files = chosen.filter((file) => !isJunk(pathOf(file)));
  const dated = await Promise.all(
    files.map((file) => filesWithin({ path: pathOf(file), modified: file.lastModified }, file)),
  );
  return files.length > 0 ? { files, captured: captureTime(dated.flat()) } : undefined;
}

/** One file goes as it is. Several, or a folder's, go as a zip, and make one snapshot. */
export async function importFiles(files: File[], hints: SnapshotImport): Promise<ImportedSnapshot> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > NETWORK_LIMITS.snapshotBytes)
    throw new Error(t("tooLarge", { ns: "network", limit: formatBytes(NETWORK_LIMITS.snapshotBytes) }));
  const [first, second] = files;
  if (first && !second) return post(first, { ...hints, filename: pathOf(first) });
  const contents = await Promise.all(
    files.map(
      async (file): Promise<[string, Uint8Array]> => [pathOf(file), new Uint8Array(await file.arrayBuffer())],
    ),
  );
  return post(new Blob([zipFolder(contents)]), { ...hints, filename: first && pathOf(first).split("/")[0] });
}
