// Answers a question about a description with one page of markdown.

import { chunk, uniq } from "es-toolkit";
import { byteLength, clip, plural } from "../../../shared/text.ts";
import type { ReferenceQuery } from "../contract/descriptions.ts";
import { SERVICE_LIMITS } from "../contract/limits.ts";
import { headline, operationLines } from "./markdown.ts";
import { type Description, fullPath, nameOf, type Operation } from "./model.ts";
import { findMatches, guess } from "./routes.ts";
import { search } from "./search.ts";

/** Leaves room for the footer that points to the next page. */
const PAGE_BYTES = SERVICE_LIMITS.referencePageBytes - 120;
/** Leaves room on the first page for further matches. */
const IN_FULL_BYTES = PAGE_BYTES * 0.75;
const MAX_IN_FULL = 3;
const MAX_MATCHES = 300;

export function reference(description: Description, { query, page }: ReferenceQuery): string {
  const pages = paginate(answer(description, clip(query.replace(/\s+/g, " ").trim(), 500)));
  const number = Math.max(1, Math.floor(page) || 1);
  const lines = pages[number - 1];
  if (!lines) return `There is no page ${number}. This query has ${plural(pages.length, "page")}.`;
  const next = number < pages.length ? ` For more, repeat the query with page ${number + 1}.` : "";
  return [...lines, ...(pages.length > 1 ? ["", `Page ${number} of ${pages.length}.${next}`] : [])]
    .join("\n")
    .trim();
}

const sizeOf = (lines: string[]): number => byteLength(lines.join("\n")) + 1;

function paginate(lines: string[], pageBytes = PAGE_BYTES): string[][] {
  const pages: string[][] = [];
  let room = 0;
  for (const whole of lines) {
    // A character takes three bytes at most.
    const line = clip(whole, Math.floor(pageBytes / 3) - 2);
    if (sizeOf([line]) > room) {
      pages.push([]);
      room = pageBytes;
    }
    pages.at(-1)?.push(line);
    room -= sizeOf([line]);
  }
  return pages;
}

function answer(description: Description, query: string): string[] {
  if (!query) return overview(description);
  const [, method, path] = /^`?(?:([a-z]+) )?(\/[^\s?`]*)\S*$/i.exec(query) ?? [];
  if (path) return byPath(description, method?.toUpperCase(), path);
  const found = search(description, query);
  if (found.length > 0) return matchLines(description, found);
  return [`No operation matches "${clip(query, 100)}".`, "", ...overview(description)];
}

function overview({ title, version, operations }: Description): string[] {
  const groups = [...Map.groupBy(operations, ({ group }) => group)].map(
    ([name, { length }]) => `${name} (${length})`,
  );
  return [
    `# ${title} ${version}`.trim(),
    `${plural(operations.length, "operation")}. Search with words, a group's name, or \`METHOD /path\`.`,
    "",
    "Groups:",
    ...chunk(groups, 10).map((row) => row.join(", ")),
    ...(operations.length <= 30 ? ["", ...operations.map(headline)] : []),
  ];
}

function byPath(description: Description, method: string | undefined, path: string): string[] {
  const asWritten = description.operations.filter((operation) =>
    [operation.path, fullPath(operation)].includes(path),
  );
  const matches = findMatches(description, "", path).map(({ operations }) => operations);
  const wanted = [asWritten, ...matches].flat().find((operation) => operation.method === method);
  if (wanted) return operationLines(description, wanted);
  const here = asWritten.length > 0 ? asWritten : (matches[0] ?? []);
  const start = path.replace(/\/?$/, "/");
  const below = description.operations.filter((operation) =>
    [operation.path, fullPath(operation)].some((each) => each.startsWith(start)),
  );
  const near = uniq([...here, ...below]);
  const missing = `${method ?? "The path"} ${clip(path, 200)} is not described.`;
  if (near.length === 0)
    return [`${missing} Closest:`, ...guess(description, "", method ?? "GET", path).closest.map(headline)];
  if (!method && here.length > 0) return matchLines(description, near);
  return [`${method ? `${missing} ` : ""}At or under that path:`, ...near.map(headline)];
}

function matchLines(description: Description, found: Operation[]): string[] {
  const lines: string[] = [];
  let inFull = 0;
  for (const operation of found.slice(0, MAX_IN_FULL)) {
    const [start = [], ...rest] = paginate(operationLines(description, operation), IN_FULL_BYTES);
    if (inFull > 0 && (rest.length > 0 || sizeOf([...lines, ...start]) > IN_FULL_BYTES)) break;
    lines.push(
      ...start,
      ...(rest.length > 0 ? [`Cut short. Search for \`${nameOf(operation)}\` to read it all.`] : []),
      "",
    );
    inFull++;
  }
  const further = found.slice(inFull, MAX_MATCHES);
  if (further.length === 0) return lines;
  const unlisted = found.length > MAX_MATCHES ? [`And ${found.length - MAX_MATCHES} weaker matches.`] : [];
  return [
    ...lines,
    "## Further matches",
    "Search for `METHOD /path` to read one in full.",
    ...further.map(headline),
    ...unlisted,
  ];
}
