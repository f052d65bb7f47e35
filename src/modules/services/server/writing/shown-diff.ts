import { structuredPatch } from "diff";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { clip, jsonBytes } from "../../../../shared/text.ts";
import type { Prediction } from "../predicting/prediction.ts";

const DIFF_BYTES = 24_000;
const VALUE_CHARS = 2000;

/** Bounds the time that comparing two texts takes. */
const MAX_CHANGED_LINES = 1000;

const textsOf = ({ before, after }: FieldChange): [string, string] | undefined => {
  const [was, is] = [before ?? "", after ?? ""];
  return typeof was === "string" && typeof is === "string" ? [was, is] : undefined;
};

const lineCount = (text: string): number => text.split("\n").length;

/** Compares the real lines and shows the redacted ones, so that a line whose secret changes is still in the diff. */
function patchOf(real: [string, string], shown: [string, string]): string | undefined {
  const isAligned = real.every((text, side) => lineCount(text) === lineCount(shown[side] ?? ""));
  const [was, is] = isAligned ? real : shown;
  const patch = structuredPatch("", "", was, is, "", "", { context: 3, maxEditLength: MAX_CHANGED_LINES });
  const [oldLines = [], newLines = []] = shown.map((text) => text.split("\n"));
  const hunks = patch?.hunks.flatMap((hunk) => {
    let [oldAt, newAt] = [hunk.oldStart - 1, hunk.newStart - 1];
    const lines = hunk.lines.map((line) => {
      if (line.startsWith("\\")) return line;
      if (line.startsWith("+")) return `+${newLines[newAt++]}`;
      if (line.startsWith(" ")) newAt++;
      return `${line[0]}${oldLines[oldAt++]}`;
    });
    const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
    return [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...lines,
    ];
  });
  return hunks?.join("\n") || undefined;
}

function withPatch(real: FieldChange, shown: FieldChange): FieldChange {
  const [realTexts, texts] = [textsOf(real), textsOf(shown)];
  const patch = realTexts && texts?.some((text) => text.includes("\n")) && patchOf(realTexts, texts);
  if (!patch || !texts) return shown;
  return texts.some(({ length }) => length > VALUE_CHARS)
    ? { field: shown.field, patch }
    : { ...shown, patch };
}

function withWords(change: FieldChange, inWords: Prediction["inWords"]): FieldChange {
  const [before, after] = [change.before, change.after].map((value) => inWords?.(change.field, value));
  return before || after ? { ...change, in_words: { before, after } } : change;
}

function shortened(value: unknown): unknown {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length > VALUE_CHARS ? clip(text, VALUE_CHARS) : value;
}

/** A diff for display: redacted, and small enough to store with an approval. A changed secret still has its line. */
export function shownDiff(
  changes: FieldChange[],
  { pathname }: URL,
  inWords?: Prediction["inWords"],
): { diff: FieldChange[]; isWhole: boolean } {
  const named = changes.map((change) => withWords(change, inWords));
  const diff = hideInData(named, pathname).map((shown, index) => withPatch(changes[index] ?? shown, shown));
  if (jsonBytes(diff) <= DIFF_BYTES) return { diff, isWhole: true };
  let bytes = 0;
  const start = diff
    .map(({ before, after, patch, ...rest }) => ({
      ...rest,
      before: shortened(before),
      after: shortened(after),
      patch: patch && clip(patch, DIFF_BYTES / 2),
    }))
    .filter((change) => {
      bytes += jsonBytes(change);
      return bytes <= DIFF_BYTES;
    });
  return { diff: start, isWhole: false };
}
