// Small models, and servers with no parser for them, write a tool call into the answer.
import { isPlainObject } from "es-toolkit";
import { parseJson } from "../platform/json.ts";
import type { CallPiece } from "./api.ts";
import { isInCode, OPENING_CHARS, startOfTag } from "./think-tags.ts";

/** What models put before a call, wherever in the reply. */
const TAGS = ["<tool_call>", "<function=", "[TOOL_CALLS]", "<|python_tag|>"];

/** How a reply that is nothing but a call begins, less its white space. */
const OPENINGS = ["", "```", "```json"].flatMap((fence) =>
  ["", "["].flatMap((list) =>
    ["name", "arguments", "parameters", "type", "function", "id"].map((key) => `${fence}${list}{"${key}"`),
  ),
);
const MAX_QUOTED_TAGS = 100;

type Written = Pick<CallPiece, "args"> & { name: string };

function fromJson(text: string): Written[] {
  const calls = [parseJson(text)].flat().map((item) => {
    const call = isPlainObject(item) && isPlainObject(item.function) ? item.function : item;
    if (!isPlainObject(call) || typeof call.name !== "string") return undefined;
    // With a description, it is a tool's declaration.
    const args = "description" in call ? undefined : (call.arguments ?? call.parameters);
    return args === undefined ? undefined : { name: call.name, args };
  });
  return calls.every((call) => call !== undefined) ? calls : [];
}

/** Qwen's coding models and Llama write `<function=name>`, and then the arguments as tags or as JSON. */
function fromFunctionTag(body: string): Written[] {
  const [head = "", name = ""] = /^([^>]*)>/.exec(body) ?? [];
  const rest = body.slice(head.length).split("</function>")[0]?.trim() ?? "";
  if (!rest.startsWith("<parameter=") || !rest.endsWith("</parameter>")) return [{ name, args: rest }];
  const fields = rest.split("</parameter>").flatMap((field) => {
    const [, key, value] = /^\s*<parameter=([^>]*)>\n?(.*?)\n?$/s.exec(field) ?? [];
    return key ? [[key, value]] : [];
  });
  return [{ name, args: Object.fromEntries(fields) }];
}

/** A call that cannot be read keeps its text as its arguments, so that the gate asks for it again. */
function afterTag(body: string): Written[] {
  const json = body.split("</tool_call>")[0]?.trim() ?? "";
  const calls = fromJson(json);
  if (calls.length > 0 || json === "") return calls;
  const [, named, args] = /^([\w-]+)\s*(?:\[ARGS\])?(\{.*)$/s.exec(json) ?? [];
  const name = named ?? /["']name["']\s*:\s*["']([\w-]+)/.exec(json)?.[1] ?? "";
  return [{ name, args: args ?? (isPlainObject(parseJson(json)) ? "" : json) }];
}

function taggedCalls(text: string): Written[] {
  if (text.includes("<function=")) return text.split("<function=").slice(1).flatMap(fromFunctionTag);
  const tag = TAGS.find((each) => text.startsWith(each));
  return tag ? text.split(tag).slice(1).flatMap(afterTag) : [];
}

/** One call, a list of them, or one on each line, and nothing else. */
function bareCalls(text: string): Written[] {
  const json = /^```(?:json)?(.*)```$/s.exec(text.trim())?.[1] ?? text;
  if (parseJson(json) !== undefined) return fromJson(json);
  const lines = json.trim().split(/\n+/).map(fromJson);
  if (lines.every((calls) => calls.length > 0)) return lines.flat();
  // Broken JSON with no words after it was still meant as a call.
  const name = /^\s*\[?\s*\{\s*"name"\s*:\s*"([\w-]+)"\s*,\s*"(?:arguments|parameters)"/.exec(json)?.[1];
  return name && /[}\]]$/.test(json.trimEnd()) ? [{ name, args: json }] : [];
}

export interface TextCallReader {
  /** Gives the text that is sure to be part of the answer. */
  read(text: string): string;
  end(): { text: string; calls: CallPiece[] };
}

/** Holds back text that may be a call to one of these tools. JSON among other words is only an example. */
export function textCallReader(tools: string[]): TextCallReader {
  let shown = "";
  let held = "";
  let isTagged = false;
  let quoted = 0;

  function mayBeBare(): boolean {
    if (shown !== "") return false;
    const start = held.slice(0, OPENING_CHARS).replace(/\s/g, "");
    return OPENINGS.some((opening) => start.startsWith(opening) || opening.startsWith(start));
  }

  function read(more: string): string {
    const wasBare = shown === "" && held.length >= OPENING_CHARS;
    held += more;
    if (isTagged || wasBare || (tools.length > 0 && mayBeBare())) return "";
    let text = "";
    for (;;) {
      const at = tools.length > 0 ? startOfTag(held, TAGS) : held.length;
      const isTag = TAGS.some((tag) => held.startsWith(tag, at));
      // Each look reads all that was said, so a reply that is full of tags gets only so many.
      const isQuoted = isTag && quoted++ < MAX_QUOTED_TAGS && isInCode(shown + held.slice(0, at));
      isTagged = isTag && !isQuoted;
      const safe = held.slice(0, isQuoted ? at + 1 : at);
      [text, shown, held] = [text + safe, shown + safe, held.slice(safe.length)];
      if (!isQuoted) return text;
    }
  }

  function end(): ReturnType<TextCallReader["end"]> {
    const found = isTagged ? taggedCalls(held) : mayBeBare() ? bareCalls(held) : [];
    if (quoted > MAX_QUOTED_TAGS || !found.some(({ name }) => tools.includes(name)))
      return { text: held, calls: [] };
    return { text: "", calls: found.map((call, index) => ({ ...call, index })) };
  }

  return { read, end };
}
