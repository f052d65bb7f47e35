import type { FieldChange } from "../../shared/approvals.ts";
import { changesOnlyASecret } from "../../shared/secrets/placeholder.ts";
import { indented, type Line, lines } from "./lines.ts";
import { escapeControls, oneLine, plainJson } from "./plain-text.ts";

const PATCH_STYLES: Record<string, Line["style"]> = { "+": "green", "-": "red", "@": "dim" };

/** Formats one side of a change as JSON, so that `3`, `"3"` and an empty string can be told apart. */
const side = (value: unknown, name?: string): string =>
  (value === undefined ? "(none)" : plainJson(value)) + (name ? ` (${oneLine(name)})` : "");

const patchLines = (patch: string): Line[] =>
  patch
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => ({ text: escapeControls(line), style: PATCH_STYLES[line.charAt(0)] ?? "none" }));

function patchSize(patch: string): string {
  const count = (sign: string): number => patch.split("\n").filter((line) => line.startsWith(sign)).length;
  return `lines +${count("+")} -${count("-")}`;
}

/** A change on one line. Of a patch, it gives only the size. */
export function describeChange(change: FieldChange): string {
  const { field, before, after, patch, known_after, in_words } = change;
  const known = known_after === undefined ? undefined : `(known after step ${oneLine(known_after)})`;
  const next = known && after === undefined ? [known] : [side(after, in_words?.after), known];
  const parts = patch ? [patchSize(patch), known] : [side(before, in_words?.before), "→", ...next];
  const secret = !patch && changesOnlyASecret(change) && "(a secret changes)";
  return [`${oneLine(field)}:`, ...parts, secret].filter(Boolean).join(" ");
}

export const diffLines = (diff: FieldChange[]): Line[] =>
  indented(
    diff.flatMap((change) => [
      ...lines("none", describeChange(change)),
      ...indented(change.patch ? patchLines(change.patch) : []),
    ]),
  );
