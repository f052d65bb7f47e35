import { execFile } from "node:child_process";
import { mkdtemp, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { CliError } from "../../../cli/failure.ts";
import { unreadable } from "../../../cli/files/upload.ts";
import { workingFolder } from "../../../cli/invocation.ts";
import { clip } from "../../../shared/text.ts";
import { type FoundPackage, readPackageFolder } from "./folder.ts";

const GIT_URL = /^((https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)/i;
const ORIGIN_CHARS = 400;

export interface Within {
  ref?: string;
  path?: string;
}

/** An address may carry a token, which must be neither shown nor stored. */
const withoutLogins = (text: string): string => text.replace(/(https?:\/\/)[^/\s]*@/gi, "$1");

async function git(folder: string, ...args: string[]): Promise<void> {
  // When a git hook runs this command, these variables point to the hook's repository, so they are removed.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  try {
    await promisify(execFile)("git", args, { cwd: folder, env });
  } catch (error) {
    const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
    if (code === "ENOENT")
      throw new CliError("usage", "git is not installed.", "Install it, or give a folder.");
    throw new CliError("git_failed", `git could not fetch it: ${withoutLogins(stderr.trim())}`);
  }
}

async function readSubfolder(root: string, path = "."): Promise<FoundPackage> {
  const base = await realpath(root);
  const folder = await realpath(join(base, path)).catch(() => "");
  if (!`${folder}${sep}`.startsWith(base + sep) || !(await stat(folder)).isDirectory())
    throw new CliError("not_found", `There is no folder "${path}" inside it.`);
  return readPackageFolder(folder);
}

/** Uses `git fetch`, because a shallow `git clone` accepts a branch or a tag but not a commit. */
async function readRepository(url: string, { ref = "HEAD", path }: Within): Promise<FoundPackage> {
  const checkout = await mkdtemp(join(tmpdir(), "signalbox-"));
  try {
    await git(checkout, "init", "--quiet");
    await git(checkout, "fetch", "--quiet", "--depth=1", "--", url, ref);
    await git(checkout, "checkout", "--quiet", "FETCH_HEAD");
    const found = await readSubfolder(checkout, path);
    const repository = /([^/:]+?)(\/?\.git)?\/*$/.exec(url)?.[1];
    return found.folder === basename(checkout) && repository ? { ...found, folder: repository } : found;
  } finally {
    await rm(checkout, { recursive: true, force: true });
  }
}

async function readLocal(typed: string, { ref, path }: Within): Promise<FoundPackage> {
  if (ref)
    throw new CliError("usage", "--ref goes with a git address.", "For a local repository, use file://.");
  const named = resolve(workingFolder(), typed);
  const found = await stat(named).catch((error: NodeJS.ErrnoException) => {
    throw unreadable(typed, error);
  });
  if (found.isDirectory()) return readSubfolder(named, path);
  if (/^(skill\.md|manifest\.ya?ml)$/i.test(basename(named))) return readSubfolder(dirname(named), path);
  throw new CliError("usage", `${typed} is a file.`, "Give the package's folder, unpacked.");
}

/** Reads the package at a path or a git address. */
export async function readSource(typed: string, within: Within): Promise<FoundPackage & { origin?: string }> {
  if (!GIT_URL.test(typed)) return readLocal(typed, within);
  const origin = [withoutLogins(typed), within.ref, within.path].filter(Boolean).join(" ");
  return { ...(await readRepository(typed, within)), origin: clip(origin, ORIGIN_CHARS) };
}
