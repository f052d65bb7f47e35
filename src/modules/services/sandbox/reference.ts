// Answers a question about a description with one page of markdown.

import { chunk, uniq } from "es-toolkit";
import { clip, plural } from "../../../shared/text.ts";
import type { ReferenceQuery } from "../contract/descriptions.ts";
import { type Block, PAGE_BYTES, referencePage, sizeOf } from "../contract/reference-pages.ts";
import { briefLines, operationLines } from "./markdown.ts";
import { type Description, fullPath, type Operation } from "./model.ts";
import { findMatches, guess } from "./routes.ts";
import { search } from "./search.ts";

/** A second or third match is given in full only within this much of the first page, to leave room for others. */
const IN_FULL_BYTES = PAGE_BYTES * 0.6;
const MAX_IN_FULL = 3;
const OUTLINE_SUMMARY_CHARS = 200;
const MAX_MATCHES = 300;
const LEGEND = "A star marks what is required. Search for `METHOD /path` for one's notes and reply.";

export const reference = (description: Description, { query, page, unlisted }: ReferenceQuery): string =>
  referencePage(answer(description, clip(query.replace(/\s+/g, " ").trim(), 500), unlisted), page);

export const outline = (description: Description): string[] =>
  description.operations.map((operation) =>
    briefLines(description, operation, OUTLINE_SUMMARY_CHARS)
      .map((line) => line.replace(/^\s*- /, ""))
      .join(" ")
      .replaceAll("`", ""),
  );

function answer(description: Description, query: string, unlisted: RegExp | undefined): Block[] {
  if (!query) return overview(description);
  const [, method, path] = /^`?(?:([a-z]+) )?(\/[^\s?`]*)\S*$/i.exec(query) ?? [];
  if (path) return byPath(description, method?.toUpperCase(), path);
  const found = search(description, query).filter(({ path }) => !unlisted?.test(path));
  if (found.length > 0) return matchLines(description, found);
  return [`No operation matches "${clip(query, 100)}".`, "", ...overview(description)];
}

function listOf(description: Description, operations: Operation[]): Block[] {
  const unlisted = operations.length - MAX_MATCHES;
  return [
    LEGEND,
    ...operations.slice(0, MAX_MATCHES).map((operation) => briefLines(description, operation)),
    ...(unlisted > 0 ? [`And ${unlisted} more. Search more narrowly.`] : []),
  ];
}

function overview(description: Description): Block[] {
  const { title, version, operations } = description;
  const groups = [...Map.groupBy(operations, ({ group }) => group)].map(
    ([name, { length }]) => `${name} (${length})`,
  );
  return [
    `# ${title} ${version}`.trim(),
    `${plural(operations.length, "operation")}. Search with words, a group's name, or \`METHOD /path\`.`,
    "",
    "Groups:",
    ...chunk(groups, 10).map((row) => row.join(", ")),
    ...(operations.length <= 30 ? ["", ...listOf(description, operations)] : []),
  ];
}

function byPath(description: Description, method: string | undefined, path: string): Block[] {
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
    return [
      `${missing} Closest:`,
      ...listOf(description, guess(description, "", method ?? "GET", path).closest),
    ];
  if (!method && here.length > 0) return matchLines(description, near);
  return [`${method ? `${missing} ` : ""}At or under that path:`, ...listOf(description, near)];
}

function matchLines(description: Description, found: Operation[]): Block[] {
  const lines: string[] = [];
  let inFull = 0;
  for (const operation of found.slice(0, MAX_IN_FULL)) {
    const next = [...operationLines(description, operation), ""];
    if (sizeOf([...lines, ...next]) > (inFull === 0 ? PAGE_BYTES : IN_FULL_BYTES)) break;
    lines.push(...next);
    inFull++;
  }
  if (inFull === found.length) return lines;
  return [
    ...lines,
    inFull > 0 ? "## Further matches" : "## Matches",
    ...listOf(description, found.slice(inFull)),
  ];
}
