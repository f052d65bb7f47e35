// Turns a terminal's log back into what the person saw.

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const ESCAPES = /\x1b(?:\[[\d;?]{0,30}[ -/]?[@-~]|\][^\x07\n]{0,200}\x07|[=>]|[()][AB0])|[\0\x07]/g;

/** A paging mark, and the backspaces or returns with which the device wipes it. */
const PAGER =
  / ?(?:<--- More --->|-{2,3} ?\(?more(?: \d{1,3}%)?\)? ?-{2,3})(?: ?[\b]+ +[\b]+| ?\r +\r| ?\r(?!\n)| ?[\b]+| {9,10}| ?$| )?/gi;

/** Huawei and H3C wipe theirs by moving the cursor. A log may keep that whole, less the escapes, or only the spaces. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const LONG_PAGER = / {0,2}---- More ----(?:\x1b?\[\d+D +\x1b?\[\d+D|\r+ +\r| {42}| {16}| {15}(?! ))?/g;

const asShortPager = (mark: string): string => (mark.endsWith("-") ? "--More--" : "--More--\b \b");

function overtyped(line: string): string {
  const shown: string[] = [];
  let at = 0;
  for (const char of line) {
    if (char === "\b") at = Math.max(at - 1, 0);
    else if (char === "\r") at = 0;
    else shown[at++] = char;
  }
  return shown.join("");
}

/** A marker line for where the device waited at a paging mark. No real line can equal it. */
export const PAUSE = "\0";

/** Whether a device that has printed this is waiting for a key. */
export const isAtPager = (log: string): boolean =>
  /(?:^|[\r\n]) *<?-{2,4} ?\(?more(?: \d{1,3}%)?\)? ?-{2,4}>? ?$/i.test(log.replace(ESCAPES, ""));

export function screenLines(log: string): string[] {
  // Mail and web pages turn spaces into no-break ones.
  const plain = log.replace(LONG_PAGER, asShortPager).replace(ESCAPES, "").replaceAll("\u00a0", " ");
  const lines = plain.split(plain.includes("\n") ? "\n" : "\r");
  const last = lines.findLastIndex((line) => line.trim() !== "");
  return lines.flatMap((written, at) => {
    const line = written.replace(PAGER, "");
    const shown = (/[\b\r]/.test(line.trimEnd()) ? overtyped(line) : line).trimEnd();
    if (line === written) return [shown];
    // The user went on past a mark that was wiped to leave a blank line, and a mark at 100% hides no more output.
    const isPassed = written.includes("100%)") || (shown === "" && at < last && /[\b]|\r +\r/.test(written));
    return [...(isPassed ? [] : [PAUSE]), ...(shown === "" ? [] : [shown])];
  });
}
