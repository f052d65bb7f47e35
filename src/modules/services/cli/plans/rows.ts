import { basename, dirname, isAbsolute, join } from "node:path";
import type { Conversation } from "../../../../cli/chat/conversation.ts";
import { readByCommand } from "../../../../cli/chat/turn.ts";
import { CliError } from "../../../../cli/failure.ts";
import { sendFile } from "../../../../cli/files/upload.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import { type Client, RequestError } from "../../../../shared/client.ts";
import { ReadOptions } from "../../../../shared/read-options.ts";
import { plural } from "../../../../shared/text.ts";
import type { NewPlan } from "../../contract/plans.ts";
import type { PlanFile, RowSource } from "./file.ts";

interface Rows {
  result_id: string;
  row_count?: number;
  notes?: string[];
}

type Source<Key extends string> = Extract<RowSource, Record<Key, string>>;

const READ_OPTION = new RegExp(`\\b(${Object.keys(ReadOptions.shape).join("|")})=`, "g");

/** The server's messages name query parameters, as in `date_order=dmy`, which are keys in a plan's file. */
const withKeys = (message: string): string => message.replace(READ_OPTION, "$1: ");

async function fileRows(
  client: Client,
  planPath: string,
  { file, ...options }: Source<"file">,
): Promise<Rows> {
  const path = isAbsolute(file) ? file : join(dirname(planPath), file);
  const query = { ...options, filename: basename(file) };
  const rows = await sendFile(path, (body) => client.request("POST", "/results", { query, body })).catch(
    (error: unknown) => {
      if (!(error instanceof RequestError) || error.code !== "invalid_request") throw error;
      const message = withKeys(error.message);
      const hint = `An option goes beside the file, as in for_each: { file: ${file}, date_order: dmy }`;
      throw new CliError(error.code, `${file}: ${message}`, message === error.message ? undefined : hint);
    },
  );
  return { ...rows, notes: rows.notes.map(withKeys) };
}

async function queryRows(client: Client, body: Source<"sql">): Promise<Rows> {
  const result = await client.request("POST", "/sql", { body });
  return { ...result, notes: result.incomplete_because ? [result.incomplete_because] : [] };
}

/** A read with a body is a POST that only reads, such as a GraphQL query. */
async function serviceRows(conversation: Conversation, { read, ...call }: Source<"read">): Promise<Rows> {
  const args = { ...call, method: call.body === undefined ? "GET" : "POST", path: read, page_size: -1 };
  const result = await readByCommand(conversation, `/tool api_request ${JSON.stringify(args)}`);
  if (result.status !== "success") throw new CliError("tool_failed", result.reason);
  const { result_id, row_count, incomplete_because, warnings } = result;
  return {
    result_id: String(result_id),
    row_count: typeof row_count === "number" ? row_count : undefined,
    notes: [incomplete_because ?? [], warnings ?? []].flat().map(String),
  };
}

function fetchRows(conversation: Conversation, planPath: string, source: RowSource): Promise<Rows> | Rows {
  if ("file" in source) return fileRows(conversation.client, planPath, source);
  if ("sql" in source) return queryRows(conversation.client, source);
  return "read" in source ? serviceRows(conversation, source) : source;
}

async function handleFor(
  conversation: Conversation,
  planPath: string,
  source: RowSource,
  step: string,
): Promise<string> {
  try {
    const { result_id, row_count, notes = [] } = await fetchRows(conversation, planPath, source);
    if (row_count !== undefined) note(`${step} repeats for ${plural(row_count, "row")}.`);
    for (const text of notes) note(oneLine(`  ${text}`), "yellow");
    return result_id;
  } catch (error) {
    if (error instanceof Error) error.message = `${step}, for_each: ${error.message}`;
    throw error;
  }
}

/** Turns each `for_each` into a handle. Steps that name the same source share one, and so have the same rows. */
export async function withHandles(
  conversation: Conversation,
  planPath: string,
  plan: PlanFile,
): Promise<NewPlan> {
  const handles = new Map<string, string>();
  const steps: NewPlan["steps"] = [];
  for (const [at, { for_each, ...step }] of plan.steps.entries()) {
    const source = for_each && "read" in for_each ? { service: step.service, ...for_each } : for_each;
    const key = JSON.stringify(source ?? null);
    if (source && !handles.has(key))
      handles.set(key, await handleFor(conversation, planPath, source, `Step ${step.id ?? at + 1}`));
    steps.push({ ...step, for_each: handles.get(key) });
  }
  return { title: plan.title, steps };
}
