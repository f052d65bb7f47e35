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

const KEY = /^\s*["']?[\w.-]+["']?: */;

/** For each line, whether its document has this `kind`, which may come before or after the `data`. */
function documentsOfKind(lines: string[], kind: RegExp): boolean[] {
  const isOfKind = lines.map(() => false);
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && !DOCUMENT_END.test(lines[end] ?? "")) end++;
    if (lines.slice(start, end).some((line) => kind.test(line))) isOfKind.fill(true, start, end);
  }
  return isOfKind;
}

export function hideInYaml(lines: string[], hide: Hide): void {
  const isInSecret = documentsOfKind(lines, /^[\s-]*kind: *["']?Secret(?:List)?\b/);
  for (const [at, line] of lines.entries()) {
    const [, name = "", value = ""] = /^[\s-]{0,200}"?([\w.-]{1,80})"?:(?: +(.*))?\r?$/.exec(line) ?? [];
    const isBlock = /^[|>][+-]?$/.test(value.trim());
    if (isInSecret[at] && /^(?:data|stringData)$/.test(name)) {
      if (value.trim() === "") hideUnder(lines, at, KEY, hide);
      else if (!/^\{\}?,?$/.test(value)) lines[at] = line.replace(value, hide);
    } else if (isBlock && secrecyOf(name) === "secret") hideUnder(lines, at, /^\s*/, hide);
    else if (name === "value") {
      const variable = /^[\s-]*"?(?:name|key)"?: *["']?([\w.-]+)/.exec(lines[at - 1] ?? "")?.[1] ?? "";
      if (!isSecret(variable, value.replace(/^["']|["'],?$/g, ""))) continue;
      if (isBlock) hideUnder(lines, at, /^\s*/, hide);
      else lines[at] = line.replace(/(?<=value: +)\S.*|(?<="value": +").*(?=")/, hide);
    }
  }
}

const DATA = /^[\s-]{0,200}"?(data|stringData)"?: *\{?\s*$/;
const ENTRY = /^(\s*(?:["']?[\w.-]+["']?: +)?["']?)([A-Za-z\d+/]+={0,2})(?=["']?,?\s*$)/;

/** Short words such as `info` are valid base64 too, but do not decode to text. */
const isEncoded = (value: string): boolean =>
  value.length % 4 === 0 && (value.length >= 16 || value.endsWith("=") || /^[ -~\n]+$/.test(atob(value)));

/**
 * For a part of a file, whose `kind` may be out of sight. Only a Secret has `stringData`, and its `data` is told from a
 * ConfigMap's by being base64.
 */
export function hideInYamlFragment(lines: string[], hide: Hide): void {
  const isConfigMap = documentsOfKind(lines, /^"?kind"?: *["']?ConfigMap\b/);
  let dataIndent: number | undefined;
  for (const [at, line] of lines.entries()) {
    if (line.trim() === "" || isConfigMap[at]) continue;
    if (dataIndent !== undefined && indentOf(line) > dataIndent) {
      lines[at] = line.replace(ENTRY, (whole, lead: string, value: string) =>
        isEncoded(value) ? lead + hide(value) : whole,
      );
      continue;
    }
    const name = DATA.exec(line)?.[1];
    dataIndent = name === "data" ? indentOf(line) : undefined;
    if (name === "stringData") hideUnder(lines, at, KEY, hide);
  }
}
