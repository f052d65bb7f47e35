import { styleText } from "node:util";
import { plainJson, plainText } from "./plain-text.ts";
import { eraseStatus } from "./status.ts";

// Answers and data go to stdout, and everything else to stderr. Escape sequences are removed from both here.

export type Style = Parameters<typeof styleText>[0];

let isMidLine = false;

/** Writes part of an answer. */
export function write(text: string): void {
  const plain = plainText(text);
  if (plain === "") return;
  eraseStatus();
  process.stdout.write(plain);
  isMidLine = !plain.endsWith("\n");
}

export function endLine(): void {
  if (isMidLine) write("\n");
}

export function print(text: string): void {
  endLine();
  if (text !== "") write(`${text}\n`);
}

export const printJson = (value: unknown): void => print(plainJson(value, 2));

/** `styleText` leaves the text alone under NO_COLOR and when stderr is no terminal. */
export const styled = (style: Style, text: string): string =>
  styleText(style, text, { stream: process.stderr });

/** Prints a line of progress or advice. */
export function note(text: string, style: Style = "dim"): void {
  endLine();
  eraseStatus();
  process.stderr.write(`${text && styled(style, plainText(text))}\n`);
}

export function printError(message: string, hint?: string): void {
  note(`signalbox: ${message}`, "red");
  if (hint) note(hint, "none");
}

/** `signalbox … | head` closes the pipe once it has enough, which is no failure. */
export function endQuietlyOnClosedPipe(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    printError(`The output could not be written: ${error.message}`);
    process.exit(1);
  });
  // A failure of stderr is ignored: only progress lines are lost, and there is nowhere to report it.
  process.stderr.on("error", () => {});
}

export async function flushOutput(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write("", () => setImmediate(resolve)));
  }
}
