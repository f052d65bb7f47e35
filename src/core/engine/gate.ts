import { isEqual } from "es-toolkit";
import { alwaysAsks } from "../../shared/approvals.ts";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError, describeIssues, issuesIn } from "../../shared/errors.ts";
import type { CallFailure, ToolCall, ToolResult } from "../../shared/messages.ts";
import { hideInData, hideInText } from "../../shared/secrets/index.ts";
import { untilAborted } from "../platform/abort.ts";
import { publicError } from "../platform/log.ts";
import { OUTCOME_UNKNOWN } from "./messages.ts";
import { requireNotesRead, subjectOfCall, UnreadNotes, withNotesOnRead } from "./notes.ts";
import { resultForms } from "./result-forms.ts";
import {
  AwaitingApproval,
  type CallOutcome,
  type CallRecord,
  progressOf,
  type RunContext,
  type Scope,
} from "./run.ts";
import { HardBlock, requireAccess, type Tool, type ToolContext } from "./tool.ts";
import { passWritePath } from "./write-path.ts";

export interface GateRequest {
  key: string;
  call: ToolCall;
  context: ToolContext;
  /** Finds the tool, or throws the reason why this call may not use it. */
  resolve(): Tool;
}

type Approved = Extract<CallRecord, { state: "approved" }>;

/** A failure inside a sub-agent's own loop, which ends the whole run instead of becoming a result. */
export class SubAgentFailure extends Error {}

/**
 * The one way to run a tool. It returns the call's result, from the journal if the call was made before,
 * or throws `AwaitingApproval`.
 */
export async function passGate(run: RunContext, scope: Scope, request: GateRequest): Promise<CallOutcome> {
  const { key, call } = request;
  const record = run.journal.get(key);
  if (record?.state === "done") return record;

  const startedAt = Date.now();
  const approved = record?.state === "approved" ? record : undefined;
  const finish = (outcome: CallOutcome): CallOutcome => {
    const { result } = outcome;
    // A result that comes after its run has ended still belongs in the audit log, and nowhere else.
    if (!run.signal.aborted) run.journal.put(key, { state: "done", ...outcome });
    run.audit(scope, "tool_call", {
      tool: call.name,
      tool_call_id: call.id,
      args: approved?.args ?? call.args,
      status: result.status,
      reason: result.reason,
      result_id: result.result_id,
      change_id: result.change_id,
      change_status: result.change_status,
      plan_id: result.plan_id,
      http_status: result.http_status,
      duration_ms: Date.now() - startedAt,
    });
    return outcome;
  };
  if (record?.state === "started") return finish({ result: OUTCOME_UNKNOWN });
  const work = (): Promise<CallOutcome> => attempt(run, scope, request, approved).then(finish);
  const inTurn = (): Promise<CallOutcome> =>
    run.writing
      .acquire()
      .then(work)
      .finally(() => run.writing.release());
  return untilAborted(approved?.write ? inTurn() : work(), run.signal);
}

async function attempt(
  run: RunContext,
  scope: Scope,
  request: GateRequest,
  approved: Approved | undefined,
): Promise<CallOutcome> {
  let failure: CallFailure | undefined;
  const result = await checkAndRun(run, scope, request, approved).catch((error: unknown): ToolResult => {
    if (
      error instanceof AwaitingApproval ||
      error instanceof SubAgentFailure ||
      error === run.signal.reason
    ) {
      throw error;
    }
    if (error instanceof HardBlock) return { status: "hard_block", reason: `HARD BLOCK: ${error.message}` };
    const { code, message, reason, issues } = publicError(error, { run_id: run.id, tool: request.call.name });
    failure = hideInData({ error: code, reason, issues });
    const status = code === "forbidden" ? "blocked" : "error";
    const shown = error instanceof UnreadNotes ? error.shown : progressOf(run.journal, request.key);
    return { ...shown, status, reason: message };
  });
  const { call } = request;
  const whole = isEdited(call, approved) ? { ...result, args_edited_by_user: approved?.args } : result;
  const isOwnText = result.status === "success" && run.tools.get(call.name)?.returnsOwnText;
  return { ...(await resultForms(isOwnText ? whole : hideInData(whole), run.workspace.results)), failure };
}

const isEdited = (call: ToolCall, approved: Approved | undefined): boolean =>
  approved !== undefined && !isEqual(approved.args, call.args);

/** The call as it is to be made. An edit gets no secret back, or it could send one somewhere else. */
async function callToMake(
  run: RunContext,
  tool: Tool,
  { call, context }: GateRequest,
  approved: Approved | undefined,
): Promise<ToolCall> {
  if (approved && isEdited(call, approved)) return { ...call, args: approved.args, invalid_args: undefined };
  if (!run.sealedCall || !context.isDirect || !tool.takesSecrets) return call;
  const given: Pick<ToolCall, "args" | "invalid_args"> = JSON.parse(await context.unseal(run.sealedCall));
  return { ...call, args: given.args, invalid_args: given.invalid_args };
}

async function checkAndRun(
  run: RunContext,
  scope: Scope,
  request: GateRequest,
  approved: Approved | undefined,
): Promise<ToolResult> {
  const { key, call, context } = request;
  const tool = request.resolve();
  requireAccess(context.actor, tool);
  const made = await callToMake(run, tool, request, approved);
  if (made.invalid_args !== undefined) {
    throw new ApiError("invalid_request", `The arguments are not a valid JSON object: ${made.invalid_args}`);
  }
  const args = parseArgs(tool, made.args);
  const given = approved?.args ?? call.args;
  if (tool.external && (await tool.external.isWrite(args, context))) {
    const write = { key, call: { ...call, args: given }, args, context, decision: approved?.write };
    return { status: "success", ...(await passWritePath(run, scope, tool.external, write)) };
  }

  const atStake = await tool.approvalReason?.(args, context);
  // Also in the mode that asks nobody, where a note is all that stands in the way.
  const notes =
    !approved && atStake !== undefined && tool.effect === "write"
      ? await requireNotesRead(run, scope, subjectOfCall(call.name, call.args), context.isDirect)
      : undefined;
  if (!approved && needsApproval(run, tool, context, atStake)) {
    const { id, name } = call;
    const description = hideInText(atStake ?? `Run ${name}.`);
    throw new AwaitingApproval([
      { key, tool_call_id: id, name, args: call.args, description, effect: tool.effect, notes },
    ]);
  }

  run.signal.throwIfAborted();
  if (tool.effect !== "read") run.journal.put(key, { state: "started" });
  run.report(scope, { type: "tool_started", call: { ...call, args: hideInData(args) } });
  const result = await tool.run(args, context);
  const mayLeadToWrite = tool.external && !context.isDirect;
  return { status: "success", ...(mayLeadToWrite ? await withNotesOnRead(run, scope, result) : result) };
}

function needsApproval(
  { approval }: RunContext,
  { effect }: Tool,
  { isDirect }: ToolContext,
  atStake: string | undefined,
): boolean {
  if (approval === "all") return true;
  // A person who calls a `teach` tool directly wrote its content, so is asked only if it would replace something.
  if (alwaysAsks(effect)) return !(isDirect && effect === "teach") || atStake !== undefined;
  return approval === "writes" && atStake !== undefined;
}

export function parseArgs(tool: Tool, args: JsonObject): JsonObject {
  const parsed = tool.schema.safeParse(args);
  if (parsed.success) return parsed.data;
  throw new ApiError(
    "invalid_request",
    `Invalid arguments for ${tool.name}. ${describeIssues(parsed.error)}`,
    { issues: issuesIn(parsed.error) },
  );
}
