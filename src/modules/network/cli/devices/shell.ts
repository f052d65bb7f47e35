// Runs one command at a device's own prompt, as a person would: many devices take no command from ssh itself.
import { isAtPager, PAUSE, screenLines } from "../../contract/terminal-log.ts";

interface PlatformTraits {
  /** The commands that turn off paging and line wrapping for this session. */
  setUp: string[];
  /** A `>` prompt is unprivileged, and `enable` raises it to `#`. */
  hasEnable?: boolean;
  /** The device needs an interactive shell. Given a command as ssh's argument, it refuses, prints nothing or pages. */
  needsShell?: boolean;
}

const LIKE_CISCO: PlatformTraits = { setUp: ["terminal length 0", "terminal width 511"], hasEnable: true };

export const PLATFORM_TRAITS = new Map<string, PlatformTraits>([
  ["cisco_ios", LIKE_CISCO],
  ["cisco_nxos", LIKE_CISCO],
  ["arista_eos", LIKE_CISCO],
  ["juniper_junos", { setUp: ["set cli screen-length 0", "set cli screen-width 511"] }],
  ["huawei_vrp", { setUp: ["screen-length 0 temporary"], needsShell: true }],
  ["hp_comware", { setUp: ["screen-length disable"], needsShell: true }],
]);

/** Matches a prompt such as `R1#`, `admin@mx1>` or `<hw1>`, but not a banner's row of `#`. */
const PROMPT = /^(?:[\p{L}\p{N}][^\s#<>]*[#>]|\w*<[^<>]+>|\w*\[[^\s\]]+\])$/u;

/** VRP asks this at each login while a password is old. */
const OFFERS_NEW_PASSWORD = /password.*change.*\[Y\/N\]:?$/i;

const LINE_CHARS = 1000;
const ECHO_CHARS = 12;

/** What the caller should do next. Undefined means to wait for more output. */
export type Action = { keys: string } | { output: string } | { isEnableLocked: true } | undefined;

export interface ShellSession {
  receive(text: string): Action;
  /** Whether the device has shown its prompt. */
  isOpen(): boolean;
  lastLine(): string;
}

export function shellSession(platform: string, command: string, triesEnable: boolean): ShellSession {
  const { setUp = [], hasEnable = false } = PLATFORM_TRAITS.get(platform) ?? {};
  const lines = [...setUp, command];
  let prompt: string | undefined;
  let typed: string | undefined;
  /** The output since the last line was typed, and since the last key was pressed. */
  let [sinceLine, sinceKey] = ["", ""];

  const lastLine = (): string =>
    screenLines(sinceKey.slice(sinceKey.lastIndexOf("\n") + 1))
      .at(-1)
      ?.trim() ?? "";

  function type(line: string): Action {
    [typed, sinceLine, sinceKey] = [line, "", ""];
    return { keys: `${line}\n` };
  }

  /**
   * The output from the echo of the typed line onwards, since a device may repeat its prompt before that. Only
   * the start of the echo is matched, since a long line wraps.
   */
  function answer(): string {
    const at = sinceLine.indexOf(typed?.slice(0, ECHO_CHARS) ?? "");
    return at < 0 ? "" : sinceLine.slice(at);
  }

  /** The lines between the echo of the command and the next prompt. */
  function output(): string {
    const shown = screenLines(answer()).filter((line) => line !== PAUSE);
    return `${shown.slice(1, -1).join("\n")}\n`;
  }

  function receive(text: string): Action {
    sinceLine += text;
    sinceKey = (sinceKey + text).slice(-LINE_CHARS);
    if (isAtPager(sinceKey)) {
      sinceKey = "";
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

  return { receive, isOpen: () => prompt !== undefined, lastLine };
}
