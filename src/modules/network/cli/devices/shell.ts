// Runs one command at a device's own prompt, as a person would: many devices take no command from ssh itself.
import { isAtPager, PAUSE, screenLines } from "../../contract/terminal-log.ts";

interface Habits {
  /** Turns paging and wrapping off, for this session alone. */
  setUp: string[];
  /** `>` is a lower level than `#`. */
  hasEnable?: boolean;
  /** Given a command by ssh, it refuses, prints nothing or pages. */
  needsShell?: boolean;
}

const LIKE_CISCO: Habits = { setUp: ["terminal length 0", "terminal width 511"], hasEnable: true };

export const HABITS = new Map<string, Habits>([
  ["cisco_ios", LIKE_CISCO],
  ["cisco_nxos", LIKE_CISCO],
  ["arista_eos", LIKE_CISCO],
  ["juniper_junos", { setUp: ["set cli screen-length 0", "set cli screen-width 511"] }],
  ["huawei_vrp", { setUp: ["screen-length 0 temporary"], needsShell: true }],
  ["hp_comware", { setUp: ["screen-length disable"], needsShell: true }],
]);

/** `R1#`, `admin@mx1>` or `<hw1>`. A banner's row of `#` is none. */
const PROMPT = /^(?:[\p{L}\p{N}][^\s#<>]*[#>]|\w*<[^<>]+>|\w*\[[^\s\]]+\])$/u;

/** VRP asks this at each login while a password is old. */
const OFFERS_NEW_PASSWORD = /password.*change.*\[Y\/N\]:?$/i;

const LINE_CHARS = 1000;
const ECHO_CHARS = 12;

/** What to do now. Until more is heard, there may be nothing. */
export type Move = { keys: string } | { output: string } | { isEnableLocked: true } | undefined;

export interface Dialogue {
  hear(text: string): Move;
  /** Whether the device has shown its prompt. */
  isOpen(): boolean;
  lastLine(): string;
}

export function dialogueOf(platform: string, command: string, triesEnable: boolean): Dialogue {
  const { setUp = [], hasEnable = false } = HABITS.get(platform) ?? {};
  const lines = [...setUp, command];
  let prompt: string | undefined;
  let typed: string | undefined;
  /** Since the last line was typed, and since the last key was. */
  let [heard, fresh] = ["", ""];

  const lastLine = (): string =>
    screenLines(fresh.slice(fresh.lastIndexOf("\n") + 1))
      .at(-1)
      ?.trim() ?? "";

  function type(line: string): Move {
    [typed, heard, fresh] = [line, "", ""];
    return { keys: `${line}\n` };
  }

  /** From the echo of what was typed, since a device may draw its prompt again before that. A long line wraps. */
  function answer(): string {
    const at = heard.indexOf(typed?.slice(0, ECHO_CHARS) ?? "");
    return at < 0 ? "" : heard.slice(at);
  }

  /** Between the echo of the command and the prompt. */
  function output(): string {
    const shown = screenLines(answer()).filter((line) => line !== PAUSE);
    return `${shown.slice(1, -1).join("\n")}\n`;
  }

  function hear(text: string): Move {
    heard += text;
    fresh = (fresh + text).slice(-LINE_CHARS);
    if (isAtPager(fresh)) {
      fresh = "";
      return { keys: " " };
    }
    const line = lastLine();
    if (!prompt && OFFERS_NEW_PASSWORD.test(line)) return type("N");
    if (typed === "enable" && /password:$/i.test(line)) return { isEnableLocked: true };
    const isKnown = prompt !== undefined && typed !== "enable";
    if (isKnown ? line !== prompt || !answer().includes("\n") : !PROMPT.test(line)) return undefined;
    const isFirst = prompt === undefined;
    prompt = line;
    if (isFirst && hasEnable && triesEnable && line.endsWith(">")) return type("enable");
    const next = lines.shift();
    return next === undefined ? { output: output() } : type(next);
  }

  return { hear, isOpen: () => prompt !== undefined, lastLine };
}
