// Secrets whose name is on another line: in YAML, and in a table under its header.

import { isSecret, isSecretInText, mentionsSecret, secrecyOf } from "./names.ts";
import type { Hide } from "./placeholder.ts";

const indentOf = (line: string): number => line.search(/[^\s-]/);

/** Hides the lines that are indented under the one at `at`, each but for what `kept` matches. */
function hideUnder(lines: string[], at: number, kept: RegExp, hide: Hide): void {
  const indent = indentOf(lines[at] ?? "");
  for (let next = at + 1; next < lines.length; next++) {
    const line = lines[next] ?? "";
    if (line.trim() === "") continue;
    if (line.search(/\S/) <= indent) return;
    const isEntry = indentOf(line) <= indentOf(lines[at + 1] ?? "");
    const start = (isEntry && kept.exec(line)?.[0].length) || line.search(/\S/);
    const value = line.slice(start).trimEnd();
    if (!/^(?:[|>][+-]?)?$/.test(value))
      lines[next] = line.slice(0, start) + hide(value) + line.slice(start + value.length);
  }
}

const DOCUMENT_END = /^(?:---|```)/;

/** The document's `kind` may come before or after its `data`. */
function secretDocuments(lines: string[]): boolean[] {
  const isInSecret = lines.map(() => false);
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && !DOCUMENT_END.test(lines[end] ?? "")) end++;
    if (lines.slice(start, end).some((line) => /^[\s-]*kind: *["']?Secret(?:List)?\b/.test(line)))
      isInSecret.fill(true, start, end);
  }
  return isInSecret;
}

export function hideInYaml(lines: string[], hide: Hide): void {
  const isInSecret = secretDocuments(lines);
  for (const [at, line] of lines.entries()) {
    const [, name = "", value = ""] = /^[\s-]{0,200}([\w.-]{1,80}):(?: +(.*))?\r?$/.exec(line) ?? [];
    const isBlock = /^[|>][+-]?$/.test(value.trim());
    if (isInSecret[at] && /^(?:data|stringData)$/.test(name)) {
      if (value.trim() === "") hideUnder(lines, at, /^\s*["']?[\w.-]+["']?: */, hide);
      else if (value !== "{}") lines[at] = line.replace(value, hide);
    } else if (isBlock && secrecyOf(name) === "secret") hideUnder(lines, at, /^\s*/, hide);
    else if (name === "value") {
      const variable = /^[\s-]*(?:name|key): *["']?([\w.-]+)/.exec(lines[at - 1] ?? "")?.[1] ?? "";
      if (!isSecret(variable, value.replace(/^["']|["']$/g, ""))) continue;
      if (isBlock) hideUnder(lines, at, /^\s*/, hide);
      else lines[at] = line.replace(/(?<=value: +)\S.*/, hide);
    }
  }
}

const SEPARATORS = [",", ";", "\t", "|"];

/** Quotes are kept, so that joining the cells gives the line again. */
function cellsOf(line: string, separator: string): string[] {
  const cells: string[] = [];
  let isOpen = false;
  for (const piece of line.split(separator)) {
    cells.push(isOpen ? cells.pop() + separator + piece : piece);
    if (piece.split('"').length % 2 === 0) isOpen = !isOpen;
  }
  return cells;
}

const contentOf = (cell: string): string => cell.trim().replace(/^"(.*)"$/, "$1");

const isHeading = (cell: string): boolean => /^(?:[\p{L}#][\p{L}\d _./()#-]{0,40})?$/u.test(contentOf(cell));

/** A header has only short names, of which one is a secret's. A list in code or prose has spaces after its commas. */
function headerOf(line: string): { separator: string; names: string[] } | undefined {
  if (!mentionsSecret(line) || /^\s|[,;] |[,;]\s*$/.test(line)) return undefined;
  for (const separator of SEPARATORS) {
    const cells = cellsOf(line.replace(/^\ufeff/, ""), separator);
    const names = cells.map(contentOf);
    if (cells.length > 1 && cells.every(isHeading) && names.some(secrecyOf)) return { separator, names };
  }
  return undefined;
}

export function hideInTables(lines: string[], hide: Hide): void {
  let header: ReturnType<typeof headerOf>;
  for (const [at, line] of lines.entries()) {
    if (header && line.trim() === "" && header.separator !== "|") continue;
    // A row of a markdown table can look like a header, but has no rule under it.
    const isRow = line.startsWith("|") && !/^\|[ :]*-/.test(lines[at + 1] ?? "");
    if (!header || !line.includes(header.separator)) {
      header = isRow ? undefined : headerOf(line);
      continue;
    }
    const { separator, names } = header;
    lines[at] = cellsOf(line, separator)
      .map((cell, column) => {
        const value = contentOf(cell);
        return isSecretInText(names[column] ?? "", value.replace(/^:?-+:?$/, ""))
          ? cell.replace(value, hide)
          : cell;
      })
      .join(separator);
  }
}
