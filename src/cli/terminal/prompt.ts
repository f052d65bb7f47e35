import { openSync } from "node:fs";
import { createInterface, type Key } from "node:readline";
import { ReadStream } from "node:tty";
import { once } from "es-toolkit";
import { endLine } from "./output.ts";
import { clearStatus } from "./status.ts";

const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING_PASTES = "\x1b[?2004l";

/** The keyboard, if a person is watching. It can be reached even while stdin is a pipe. */
export const keyboard: () => ReadStream | undefined = once(() => {
  if (!process.stderr.isTTY) return undefined;
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch {
    return undefined;
  }
});

export type Typed =
  /** `ahead` holds further lines that were typed before the prompt came. */
  { kind: "line"; text: string; ahead: string[] } | { kind: "interrupt"; hadText: boolean } | { kind: "end" };

export interface Editing {
  /** Newest first. */
  history: string[];
  completions: string[];
}

/**
 * Reads one entry; a pasted block is one entry, however many lines it has. The terminal is given back
 * afterwards, so that Ctrl-C during a run is an ordinary signal.
 */
export function readLine(prompt: string, editing?: Editing): Promise<Typed> {
  const input = keyboard();
  if (!input) return Promise.resolve({ kind: "end" });
  clearStatus();
  endLine();
  const output = process.stderr;
  const editor = createInterface({
    input,
    output,
    prompt,
    history: [...(editing?.history ?? [])],
    historySize: editing?.history.length ?? 0,
    completer: (line: string) => [editing?.completions.filter((word) => word.startsWith(line)) ?? [], line],
  });
  const marksPastes = editing && process.env.TERM !== "dumb";
  let typed: Typed = { kind: "end" };
  let pasted = "";
  let isPasting = false;

  const watchPastes = (_text: string, { name }: Key): void => {
    if (name === "paste-start" || name === "paste-end") isPasting = name === "paste-start";
  };
  input.on("keypress", watchPastes);
  editor.on("line", (line) => {
    if (typed.kind === "line") typed.ahead.push(line);
    else if (isPasting) {
      pasted += `${line}\n`;
      editor.setPrompt("");
    } else {
      typed = { kind: "line", text: (pasted + line).trim(), ahead: [] };
      setImmediate(() => editor.close());
    }
  });
  editor.on("SIGINT", () => {
    typed = { kind: "interrupt", hadText: pasted + editor.line !== "" };
    editor.close();
  });
  if (marksPastes) output.write(MARK_PASTES);
  editor.prompt();

  return new Promise((resolve) => {
    editor.once("close", () => {
      input.off("keypress", watchPastes);
      output.write(`${marksPastes ? STOP_MARKING_PASTES : ""}${typed.kind === "line" ? "" : "\n"}`);
      resolve(typed);
    });
  });
}
