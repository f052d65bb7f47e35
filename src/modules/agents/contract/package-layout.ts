import { formatBytes, LIMITS } from "../../../shared/limits.ts";
import { SKILL_FILE, TEXT_FILE } from "../../../shared/package-files.ts";
import type { PackageProblem } from "./packages.ts";

// Which of a folder's files make up a package. Clients use this too, so that they read and send no others.

export const MANIFEST_FILE = "MANIFEST.yaml";
export const PROMPT_FILE = "PROMPT.md";

const IGNORED = /(^|\/)(\.[^/]*|__MACOSX|node_modules|thumbs\.db|desktop\.ini)(\/|$)/i;

const MARKER = /(^|\/)(manifest\.ya?ml|skill\.md)$/i;

const MARKERS_NAMED = 10;

export const isIgnored = (path: string): boolean => IGNORED.test(path);

/** The skill that a file of an agent's package belongs to, as a prefix. */
export const skillFolderOf = (path: string): string | undefined => /^skills\/[^/]+\//.exec(path)?.[0];

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

const standardName = (path: string): string =>
  path
    .replace(/^manifest\.ya?ml$/i, MANIFEST_FILE)
    .replace(/^prompt\.md$/i, PROMPT_FILE)
    .replace(/^skills\//i, "skills/")
    .replace(/(?<=^|\/)skill\.md$/i, SKILL_FILE);

export interface Layout {
  /** The name of the folder that holds the package, if the paths show it. */
  folder: string | undefined;
  /** The given path of each file, by its path in the package. */
  taken: Map<string, string>;
  /** Code, and whatever else is not text to read. */
  leftOut: string[];
}

/** Finds the one package among `paths`, however many folders wrap it, or says why there is none. */
export function findLayout(paths: string[]): Layout | { problem: string } {
  const clean = paths.filter((path) => !isIgnored(path)).sort();
  const folders = [...new Set(clean.filter((path) => MARKER.test(path)).map(folderOf))].sort();
  const [root] = folders;
  if (root === undefined) return { problem: `There is no ${MANIFEST_FILE} or ${SKILL_FILE} in this folder.` };
  if (!folders.every((folder) => folder.startsWith(root))) {
    const named = folders.slice(0, MARKERS_NAMED).join(", ");
    return { problem: `This folder holds several packages, such as ${named}. Name the folder of one.` };
  }

  const layout: Layout = { folder: root.split("/").at(-2), taken: new Map(), leftOut: [] };
  for (const given of clean.filter((path) => path.startsWith(root))) {
    const path = standardName(given.slice(root.length));
    const twin = layout.taken.get(path);
    if (twin) return { problem: `${twin} and ${given} are both ${path}. Remove one.` };
    if (path === MANIFEST_FILE || TEXT_FILE.test(path)) layout.taken.set(path, given);
    else layout.leftOut.push(path);
  }
  return layout;
}

export function sizeProblem(fileCount: number, bytes: number): string | undefined {
  if (fileCount <= LIMITS.packageFiles && bytes <= LIMITS.packageBytes) return undefined;
  return `A package may have ${LIMITS.packageFiles} files and ${formatBytes(LIMITS.packageBytes)} of text at most, and this has ${fileCount} and ${formatBytes(bytes)}.`;
}

export function describeProblem({ file, line, field, message }: PackageProblem): string {
  const place = line ? `${file}, line ${line}` : file;
  return [place, field, message].filter(Boolean).join(": ");
}
