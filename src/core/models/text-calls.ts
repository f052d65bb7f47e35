// Finds tool calls that are written in the answer's text, as small models and servers with no tool parser produce.
import { isPlainObject } from "es-toolkit";
import { parseJson } from "../platform/json.ts";
import type { CallPiece } from "./api.ts";
import { isQuoted, OPENING_CHARS, startOfTag } from "./think-tags.ts";

/** What models put before a call. */
const TAGS = ["<tool_call>", "<function=", "[TOOL_CALLS]", "<|python_tag|>"];

/** How a reply that is nothing but a call begins, less its white space. */
const OPENINGS = ["", "```", "```json"].flatMap((fence) =>
  ["", "["].flatMap((list) =>
    ["name", "arguments", "parameters", "type", "function", "id"].map((key) => `${fence}${list}{"${key}"`),
  ),
);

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

/**
 * Whether a tagged call is meant to be run. One that opens the reply is, even with an invented result after it. One
 * with text on both sides is only an example.
 */
function isRealCall(before: string, tagged: string): boolean {
  return (
    before.trim() === "" ||
    (!isQuoted(before) && /(<\/tool_call>|<\/function>|[}\]])$/.test(tagged.trimEnd().slice(-20)))
  );
}

/** The calls that a whole reply makes as text, and the words before them. JSON among other words is only an example. */
export function findTextCalls(
  reply: string,
  tools: string[],
): { text: string; calls: CallPiece[] } | undefined {
  const at = startOfTag(reply, TAGS);
  const [before, tagged] = [reply.slice(0, at), reply.slice(at)];
  const isBare = opensLikeCall(reply);
  const found = isBare ? bareCalls(reply) : isRealCall(before, tagged) ? taggedCalls(tagged) : [];
  // A reply that opens with a call counts even if the tool does not exist. The gate then lists the real tools.
  const isCall = ({ name }: Written): boolean =>
    tools.includes(name) || (before.trim() === "" && /^[\w-]+$/.test(name));
  if (tools.length === 0 || !found.some(isCall)) return undefined;
  return { text: isBare ? "" : before, calls: found.map((call, index) => ({ ...call, index })) };
}

const squeezed = (text: string): string => text.slice(0, OPENING_CHARS).replace(/\s/g, "");

const opensLikeCall = (text: string): boolean =>
  OPENINGS.some((opening) => squeezed(text).startsWith(opening));

/** Passes streamed text through until a tool call may be starting, and buffers the rest until the reply ends. */
export function callBuffer(): { read(text: string): string; held(): string } {
  let state: "start" | "passing" | "holding" = "start";
  let held = "";

  function read(more: string): string {
    held += more;
    if (state === "start") {
      if (opensLikeCall(held)) state = "holding";
      else if (held.length < OPENING_CHARS && OPENINGS.some((opening) => opening.startsWith(squeezed(held))))
        return "";
    }
    if (state === "holding") return "";
    const safe = held.slice(0, startOfTag(held, TAGS));
    held = held.slice(safe.length);
    state = TAGS.some((tag) => held.startsWith(tag)) ? "holding" : "passing";
    return safe;
  }

  return { read, held: () => held };
}
