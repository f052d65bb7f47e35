// Checks every file of a wheel against its RECORD. Nothing in the wheel runs here.

import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { attempt, takeWhile, uniq } from "es-toolkit";
import { unzipSync } from "fflate";
import Papa from "papaparse";
import { DamagedFile, type Entry, entryText, zipEntries } from "../../../core/sandbox/zip.ts";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { CODE_LIMITS } from "../contract/limits.ts";
import type { CheckedWheel } from "../contract/python.ts";
import {
  badWheel,
  hasNativeName,
  installedPath,
  MAX_METADATA_BYTES,
  METADATA_FILE,
  normalizeName,
  readMetadata,
  requireWheelName,
  sha256Of,
} from "../contract/wheel.ts";

const MAX_PATH_CHARS = 255;

/** The names of a team's modules travel with each of its requests. */
const MAX_MODULE_CHARS = 1000;

const HASHES = new Map(Object.entries({ sha256, sha384, sha512 }));

/** How ELF, Mach-O and WebAssembly files start, whatever they are named. */
const NATIVE_STARTS = ["7f454c46", "cffaedfe", "cefaedfe", "0061736d"];

const isUnsafe = (path: string): boolean =>
  path.length > MAX_PATH_CHARS ||
  /[\p{Cc}:]/u.test(path) ||
  path.split("/").some((part) => ["", ".", ".."].includes(part));

/** A root is the first regular package on a file's path. Folders above it are namespaces, which wheels share. */
function layoutOf(paths: string[]): Pick<CheckedWheel, "roots" | "dataFolders" | "modules"> {
  const all = new Set(paths);
  const [roots, dataFolders] = [new Set<string>(), new Set<string>()];
  for (const path of paths) {
    const parts = takeWhile(path.replace(/\.py$/, "").split("/"), (part) => /^[\p{L}\d_]+$/u.test(part));
    const depth = parts.findIndex((_, at) => all.has([...parts.slice(0, at + 1), "__init__.py"].join("/")));
    if (depth >= 0) roots.add(parts.slice(0, depth + 1).join("."));
    else if (`${parts.join("/")}.py` === path) roots.add(parts.join("."));
    else dataFolders.add(parts.slice(0, path.split("/").length - 1).join("."));
  }
  dataFolders.delete("");
  // A wheel of nothing but data is imported too, to read its files.
  const modules = uniq(Array.from(roots.size > 0 ? roots : dataFolders, (name) => name.replace(/\..*/, "")));
  return { roots: [...roots].sort(), dataFolders: [...dataFolders], modules: modules.sort() };
}

/** `zipEntries` holds a large object for each entry, so they are counted first, and none is unpacked. */
function requireFewFiles(filename: string, bytes: Uint8Array): void {
  const tooMany = new ApiError("too_large", `${filename} has over ${CODE_LIMITS.wheelFiles} files.`);
  let count = 0;
  function filter(): boolean {
    if (++count > CODE_LIMITS.wheelFiles) throw tooMany;
    return false;
  }
  const [error] = attempt(() => unzipSync(bytes, { filter }));
  if (error) throw error === tooMany ? error : new DamagedFile();
}

function requireSafeLayout(filename: string, entries: Entry[]): void {
  const { wheelUnpackedBytes } = CODE_LIMITS;
  if (entries.reduce((total, { size }) => total + size, 0) > wheelUnpackedBytes) {
    const native = entries.some(({ name }) => hasNativeName(name))
      ? " It also has native code, which the sandbox cannot run."
      : "";
    throw new ApiError(
      "too_large",
      `${filename} unpacks to over ${formatBytes(wheelUnpackedBytes)}.${native}`,
    );
  }
  const unsafe = entries.find(({ name }) => isUnsafe(name));
  if (unsafe) throw badWheel(filename, `it has a file with the unsafe path ${JSON.stringify(unsafe.name)}`);
  const paths = entries.flatMap(({ name }) => installedPath(name) ?? []);
  const folders = paths.flatMap((path) =>
    Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)),
  );
  const taken = new Set(folders);
  for (const path of paths) {
    if (taken.has(path)) throw badWheel(filename, `it has ${path} twice`);
    taken.add(path);
  }
}

/** Gives the files that hold native code. */
function checkContents(filename: string, entries: Entry[], folder: string, record: string): string[] {
  const recorded = new Map(
    Papa.parse<string[]>(record, { delimiter: "," }).data.map(([path, hash]) => [path, hash]),
  );
  const unhashed = ["RECORD", "RECORD.jws", "RECORD.p7s"].map((name) => folder + name);
  const present = new Set(entries.map(({ name }) => name));
  for (const [path = "", hash] of recorded)
    if (hash && !path.endsWith("/") && !present.has(path))
      throw badWheel(filename, `${path} is in its RECORD, and missing`);

  const native: string[] = [];
  for (const { name, pieces } of entries.filter(({ name }) => !unhashed.includes(name))) {
    const [algorithm = "", expected] = recorded.get(name)?.split("=") ?? [];
    const hash = HASHES.get(algorithm)?.create();
    if (!hash) throw badWheel(filename, `its RECORD has no hash for ${name}`);
    let start = "";
    for (const piece of pieces()) {
      start ||= piece.subarray(0, 4).toHex();
      hash.update(piece);
    }
    if (hash.digest().toBase64({ alphabet: "base64url", omitPadding: true }) !== expected)
      throw badWheel(filename, `${name} does not match its hash in the RECORD`);
    if (hasNativeName(name) || NATIVE_STARTS.includes(start) || /\.data\/scripts\/.*\.exe$/.test(name))
      native.push(name);
  }
  return native;
}

async function read(filename: string, bytes: Uint8Array): Promise<CheckedWheel> {
  requireWheelName(filename);
  requireFewFiles(filename, bytes);
  const entries = (await zipEntries(bytes)).filter(({ name }) => !name.endsWith("/"));
  requireSafeLayout(filename, entries);
  const [metadata, another] = entries.filter(({ name }) => METADATA_FILE.test(name));
  if (!metadata || another) throw badWheel(filename, "a wheel has exactly one .dist-info/METADATA");
  const folder = metadata.name.replace(/METADATA$/, "");
  const textOf = (name: string): string => {
    const entry = entries.find((each) => each.name === folder + name);
    if (!entry) throw badWheel(filename, `it has no ${name}`);
    if (entry.size > MAX_METADATA_BYTES) throw badWheel(filename, `its ${name} is too large`);
    return [...entryText(entry)].join("");
  };

  const native = checkContents(filename, entries, folder, textOf("RECORD"));
  const layout = layoutOf(entries.flatMap(({ name }) => installedPath(name) ?? []));
  if (layout.modules.join().length > MAX_MODULE_CHARS)
    throw badWheel(filename, "it has too many top-level modules");
  const described = readMetadata(filename, textOf("METADATA"));
  const foreign = entries
    .map(({ name }) => /^[^/]+\.dist-info\//.exec(installedPath(name) ?? "")?.[0])
    .find((each) => each && (each !== folder || !normalizeName(each).startsWith(`${described.name}-`)));
  if (foreign) throw badWheel(filename, `${foreign} belongs to another package`);
  return { ...described, ...layout, filename, sha256: await sha256Of(bytes), size: bytes.length, native };
}

export const checkWheel = (filename: string, bytes: Uint8Array): Promise<CheckedWheel> =>
  read(filename, bytes).catch((error: unknown) => {
    throw error instanceof DamagedFile ? badWheel(filename, "it is not a zip file, or is damaged") : error;
  });
