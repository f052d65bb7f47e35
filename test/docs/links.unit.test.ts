import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server.ts";

const PAGES = globSync(["*.md", "docs/*.md"], { cwd: ROOT });

const read = (page) => readFileSync(join(ROOT, page), "utf8");

const exists = (path) => existsSync(join(ROOT, path));

const withoutCodeBlocks = (text) => text.replace(/^ *```.*?^ *```$/gms, "");

/** Relative links and pictures. */
const linksIn = (page) => withoutCodeBlocks(read(page)).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];

/** As GitHub makes them from the headings. */
const anchorsIn = (page) =>
  withoutCodeBlocks(read(page))
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

/** A path with a placeholder, such as `src/modules/<name>/cli`, is checked up to the last folder before it. */
const pathsIn = (page) =>
  (read(page).match(/(?<![\w./-])(?:web\/src|src|test|scripts)\/[\w./-]*[<*{]?/g) ?? []).map((path) =>
    path.replace(/[^/]*[<*{]$|\.$/, ""),
  );

const faultsOf = (pages, find) => pages.flatMap((page) => find(page).map((fault) => `${page}: ${fault}`));

test("every link and picture leads to a file, and every anchor to a heading", () => {
  const brokenLinks = (page) =>
    linksIn(page).filter((link) => {
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(page), file) : page;
      return !exists(target) || (anchor && !anchorsIn(target).includes(anchor));
    });
  expect(faultsOf(PAGES, brokenLinks)).toEqual([]);
});

/** The files that a guide has its reader write, each of which begins with its path. */
const writtenIn = (page) => read(page).match(/(?<=^```tsx?\n\/\/ )\S+/gm) ?? [];

test("every path into the source or the tests exists", () => {
  const missing = (page) =>
    pathsIn(page).filter((path) => !exists(path) && !writtenIn(page).some((file) => file.startsWith(path)));
  expect(faultsOf(PAGES, missing)).toEqual([]);
});

test("the index lists every page", () => {
  const listed = ["README.md", ...linksIn("docs/README.md")];
  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.includes(basename(page)))).toEqual([]);
});
