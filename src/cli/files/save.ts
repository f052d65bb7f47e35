import { lstat, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, extname, join, relative, resolve } from "node:path";
import type { Client } from "../../shared/client.ts";
import type { StoredFile } from "../../shared/files.ts";
import { downloadWhole } from "../downloads.ts";
import { CliError } from "../failure.ts";
import { workingFolder } from "../invocation.ts";
import { withStatus } from "../terminal/status.ts";

const FOLDER = "exports";

/** A name may have 255 bytes, and this leaves room for a number and an extension. */
const STEM_BYTES = 220;
const EXTENSION = /(?<=.)\.\w{1,16}$/;

export interface SavedFile {
  file_id: string;
  /** From the working folder. */
  path: string;
  /** The path that was wanted, if a different file was already there. */
  instead_of?: string;
}

export interface Destination {
  output?: string;
  force?: boolean;
}

/** Makes a file name that is safe on any system: never `..`, a hidden file, an option, a drive or a device. */
function safeName(name: string): string {
  const plain = name
    .replace(/[\p{Cc}\p{Cf}<>:"|?*]|^[.-]|[. ]$/gu, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "_$1");
  const stem = [...plain.replace(EXTENSION, "")].slice(0, STEM_BYTES);
  while (Buffer.byteLength(stem.join("")) > STEM_BYTES) stem.pop();
  return stem.join("") + (EXTENSION.exec(plain)?.[0] ?? "");
}

/** Makes the folders for a file. `exports` itself may be a link, since only the user can have made it one. */
async function placeFor({ path }: StoredFile): Promise<string> {
  const names = path.split(/[/\\]/).filter(Boolean).map(safeName);
  const name = names.pop() ?? "file";
  let folder = join(workingFolder(), FOLDER);
  await mkdir(folder, { recursive: true });
  for (const part of names.slice(names[0] === FOLDER ? 1 : 0)) {
    folder = join(folder, part);
    await mkdir(folder, { recursive: true });
    if ((await lstat(folder)).isSymbolicLink())
      throw new CliError("not_written", `${folder} is a link, which could lead out of ${FOLDER}/.`);
  }
  return join(folder, name);
}

/**
 * Creates the file, or accepts an identical one. Gives false if something else is at the path. It never follows
 * a link.
 */
async function createFile(path: string, bytes: Buffer): Promise<boolean> {
  try {
    await writeFile(path, bytes, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const there = await lstat(path);
    return there.isFile() && there.size === bytes.length && bytes.equals(await readFile(path));
  }
}

async function saveInExports(file: StoredFile, bytes: Buffer): Promise<Omit<SavedFile, "file_id">> {
  const wanted = await placeFor(file);
  const extension = extname(wanted);
  const stem = wanted.slice(0, wanted.length - extension.length);
  let path = wanted;
  for (let copy = 2; !(await createFile(path, bytes)); copy++) path = `${stem}-${copy}${extension}`;
  const shown = (whole: string): string => relative(workingFolder(), whole);
  return { path: shown(path), ...(path !== wanted && { instead_of: shown(wanted) }) };
}

async function saveAs(typed: string, bytes: Buffer, force?: boolean): Promise<{ path: string }> {
  const path = resolve(workingFolder(), typed);
  await mkdir(dirname(path), { recursive: true });
  if (force) await writeFile(path, bytes);
  else if (!(await createFile(path, bytes)))
    throw new CliError("usage", `${typed} exists.`, "Add --force to replace it.");
  return { path: typed };
}

/** Downloads a file to where the user said, or else under `./exports/` by its own path. */
export async function saveFile(
  client: Client,
  file: StoredFile,
  { output, force }: Destination = {},
): Promise<SavedFile> {
  const download = () => client.fetch("GET", "/files/{file_id}", { params: { file_id: file.id } });
  const bytes = await withStatus("Downloading", downloadWhole(download, file.size));
  try {
    return {
      file_id: file.id,
      ...(await (output ? saveAs(output, bytes, force) : saveInExports(file, bytes))),
    };
  } catch (error) {
    if (error instanceof CliError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw new CliError("not_written", `${output ?? file.name} cannot be written (${code}).`);
  }
}

export const describeSaved = ({ path, instead_of }: SavedFile): string =>
  `Saved ${path}${instead_of ? `, since ${instead_of} is a different file` : ""}`;
