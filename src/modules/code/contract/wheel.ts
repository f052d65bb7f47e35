// What a wheel's name and metadata say. The terminal reads them to resolve, and the sandbox to check.

import { ApiError } from "../../../shared/errors.ts";
import { clip } from "../../../shared/text.ts";
import { MAX_REQUIREMENT_CHARS, type Release } from "./python.ts";

export const MAX_METADATA_BYTES = 2 * 1024 * 1024;
const MAX_REQUIREMENTS = 1000;
const NATIVE_SHOWN = 3;

const WHEEL_NAME = /^([\w.]+)-([\w.!+]+)(?:-\d\w*)?-([\w.]+)-([\w.]+)-([\w.]+)\.whl$/;
const NATIVE_FILE = /\.(so(\.\d+)*|pyd|dylib|dll)$/i;
const EXTENSION_MODULE = /^((?:\w+\/)*\w+)(?:\.[\w-]+)?\.(?:so|pyd)$/;

export const METADATA_FILE = /^[^/]+\.dist-info\/METADATA$/;

export const normalizeName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export interface WheelName {
  name: string;
  version: string;
  pythons: string[];
  /** `any`, unless it was built for one kind of machine. */
  platform: string;
}

export function parseWheelName(filename: string): WheelName | undefined {
  const [, name, version = "", pythons = "", , platform = ""] = WHEEL_NAME.exec(filename.slice(0, 256)) ?? [];
  return name ? { name: normalizeName(name), version, pythons: pythons.split("."), platform } : undefined;
}

export const badWheel = (filename: string, reason: string): ApiError =>
  new ApiError("invalid_request", `${clip(filename, 255)} is refused: ${clip(reason, 500)}.`);

export function requireWheelName(filename: string): WheelName {
  const parsed = parseWheelName(filename);
  if (!parsed) throw badWheel(filename, "a wheel has a name such as netaddr-1.3.0-py3-none-any.whl");
  if (!parsed.pythons.some((tag) => /^(py|cp)3/.test(tag)))
    throw badWheel(filename, "it is not for CPython 3");
  return parsed;
}

/** Where a wheel's file goes in site-packages. Scripts, headers and the like go nowhere. */
export function installedPath(path: string): string | undefined {
  if (!/^[^/]+\.data\//.test(path)) return path;
  return /^[^/]+\/(?:pure|plat)lib\/(.+)/.exec(path)?.[1];
}

export const hasNativeName = (path: string): boolean => NATIVE_FILE.test(path);

/** The name by which Python would import a native file, if it would. */
export const extensionModuleOf = (path: string): string | undefined =>
  EXTENSION_MODULE.exec(installedPath(path) ?? "")?.[1]?.replaceAll("/", ".");

export function nativeCodeError(subject: string, files: string[], evidence: string): ApiError {
  const more = files.length > NATIVE_SHOWN ? ` and ${files.length - NATIVE_SHOWN} more` : "";
  const shown = clip(files.slice(0, NATIVE_SHOWN).join(", "), 500);
  return new ApiError(
    "invalid_request",
    `${subject} has native code (${shown}${more}), and the sandbox runs only pure Python. ${evidence}`,
  );
}

type Metadata = Omit<Release, "filename" | "sha256" | "size" | "native">;

export function readMetadata(filename: string, text: string): Metadata {
  const [head = ""] = text.split(/\r?\n\r?\n/, 1);
  const lines = head.replace(/\r?\n[ \t]+/g, " ").split(/\r?\n/);
  const all = (field: string): string[] =>
    lines
      .filter((line) => line.slice(0, field.length + 1).toLowerCase() === `${field}:`)
      .map((line) => line.slice(field.length + 1).trim());

  const { name, version } = requireWheelName(filename);
  const [statedName = "", statedVersion = ""] = [all("name")[0], all("version")[0]];
  if (normalizeName(statedName) !== name || normalizeName(statedVersion) !== normalizeName(version))
    throw badWheel(filename, `its metadata is that of "${statedName} ${statedVersion}"`);
  const [requires_dist, extras, [requires_python]] = [
    all("requires-dist"),
    all("provides-extra"),
    all("requires-python"),
  ];
  const fields = [...requires_dist, ...extras, requires_python ?? ""];
  if (fields.length > MAX_REQUIREMENTS || fields.some(({ length }) => length > MAX_REQUIREMENT_CHARS))
    throw badWheel(filename, "its list of dependencies is too long");
  if (fields.some((field) => field.includes("\0"))) throw badWheel(filename, "its metadata is not text");
  return { name, version, requires_dist, requires_python, provides_extra: extras.map(normalizeName) };
}

export async function sha256Of(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** With no hashes given, any will do. */
export function requireHash(
  { filename, sha256 }: Pick<Release, "filename" | "sha256">,
  hashes: string[],
): void {
  if (hashes.length > 0 && !hashes.includes(sha256))
    throw badWheel(filename, `its SHA-256 hash is ${sha256}, and not ${hashes.join(" or ")}`);
}
