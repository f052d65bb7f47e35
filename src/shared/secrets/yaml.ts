// Secrets whose name is on another line, as in YAML.

import { isSecret, secrecyOf } from "./names.ts";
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

/** For each line, whether its document is a Kubernetes Secret. The `kind` may come before or after the `data`. */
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
