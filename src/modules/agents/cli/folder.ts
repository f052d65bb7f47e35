import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { sumBy } from "es-toolkit";
import { CliError } from "../../../cli/failure.ts";
import { asText } from "../../../cli/terminal/piped-input.ts";
import type { PackageFiles } from "../../../shared/package-files.ts";
import { findLayout, isIgnored, sizeProblem } from "../contract/package-layout.ts";

/** A folder with more entries than this is probably a home folder or a whole project, and not a package. */
const ENTRIES_SEARCHED = 20_000;

export interface FoundPackage {
  files: PackageFiles;
  folder: string;
  /** Code, links, and whatever else is not sent. */
  leftOut: string[];
}

/** No link is followed, so nothing outside the folder can be read. */
async function walk(root: string): Promise<{ paths: string[]; links: string[] }> {
  const found = { paths: [] as string[], links: [] as string[] };
  const folders = [""];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (isIgnored(entry.name)) continue;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else found[entry.isFile() ? "paths" : "links"].push(path);
    }
    if (found.paths.length + folders.length > ENTRIES_SEARCHED)
      throw new CliError("usage", "This folder holds too many files. Name the package's own folder.");
  }
  return found;
}

export async function readPackageFolder(root: string): Promise<FoundPackage> {
  const { paths, links } = await walk(root);
  const layout = findLayout(paths);
  if ("problem" in layout) throw new CliError("invalid_request", layout.problem);
  const sizes = await Promise.all([...layout.taken.values()].map((path) => stat(join(root, path))));
  const tooLarge = sizeProblem(
    sizes.length,
    sumBy(sizes, ({ size }) => size),
  );
  if (tooLarge) throw new CliError("too_large", tooLarge);
  const files: PackageFiles = {};
  for (const [path, given] of layout.taken) files[path] = asText(await readFile(join(root, given)), given);
  return { files, folder: layout.folder ?? basename(root), leftOut: [...layout.leftOut, ...links] };
}

export async function writePackageFolder(root: string, files: PackageFiles): Promise<void> {
  await mkdir(root, { recursive: true });
  if ((await readdir(root)).some((name) => !isIgnored(name)))
    throw new CliError("conflict", `${root} is not empty.`, "Choose another name.");
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text, { flag: "wx" });
  }
}
