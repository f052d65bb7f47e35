// What is left of a tool's result when the context has no room for it.
import { isNil, isPlainObject, omitBy, pick } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { type ToolMessage, textOf } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { parseJsonObject } from "../platform/json.ts";
import { loadSkill } from "./builtin-tools.ts";

const TEXT_CHARS = 300;
const MAX_FILES = 20;

const HANDLE_FIELDS = ["result_id", "row_count", "complete", "cut"];
const OUTCOME_FIELDS = [
  ...["status", "reason", "target", "http_status", "change_id", "change_status"],
  ...["plan_id", "applied", "failed", "skipped", "unverified", "unknown"],
];

export const resultIn = ({ content }: ToolMessage): JsonObject => parseJsonObject(textOf(content)) ?? {};

function briefFields(result: JsonObject, names: string[]): JsonObject {
  const fields = Object.entries(pick(result, names)).filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(
    fields.map(([name, value]) => [name, typeof value === "string" ? clip(value, TEXT_CHARS) : value]),
  );
}

/** How a call ended, with the ids of what it changed. */
export const outcomeIn = (result: JsonObject): JsonObject => briefFields(result, OUTCOME_FIELDS);

export const handleIn = (result: JsonObject): JsonObject | undefined =>
  typeof result.result_id === "string" ? briefFields(result, HANDLE_FIELDS) : undefined;

export const filesIn = ({ file, files }: JsonObject): JsonObject[] =>
  [file, files]
    .flat()
    .filter((made) => isPlainObject(made))
    .filter(({ id }) => typeof id === "string")
    .slice(0, MAX_FILES)
    .map((made) => briefFields({ file_id: made.id, name: made.name }, ["file_id", "name"]));

function noteFor({ name }: ToolMessage, hasHandle: boolean): string {
  if (name === loadSkill.name) return "Left out to fit the context. Load the skill again before you use it.";
  return hasHandle
    ? "Left out to fit the context. read_result has it."
    : "Left out to fit the context, and gone. Repeat the call only if it changes nothing.";
}

export function stubOf(message: ToolMessage): ToolMessage {
  const result = resultIn(message);
  const handle = handleIn(result);
  const files = filesIn(result);
  const stub = {
    ...outcomeIn(result),
    ...handle,
    ...briefFields(result, ["answer"]),
    files: files.length > 0 ? files : undefined,
    note: noteFor(message, handle !== undefined),
  };
  return {
    ...message,
    content: JSON.stringify(omitBy(stub, isNil)),
    response_metadata: pick(message.response_metadata, ["feedback"]),
  };
}
