import { once } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import type { ToolCall } from "../../shared/messages.ts";
import type { ShownNote } from "../../shared/notes.ts";
import { hideInData, holdsPlaceholder } from "../../shared/secrets/index.ts";
import { HIDDEN } from "../../shared/secrets/placeholder.ts";
import { hasRole } from "../../shared/tenants.ts";
import { plural } from "../../shared/text.ts";
import { now } from "../platform/ids.ts";
import type { Permissions } from "../platform/workspace.ts";
import { requireNotesRead, subjectOfWrite } from "./notes.ts";
import {
  AwaitingApproval,
  progressKey,
  progressOf,
  type RunContext,
  type Scope,
  type WriteDecision,
} from "./run.ts";
import type { ExternalWrite, Prepared, ToolContext } from "./tool.ts";

// The one way to change anything outside. A write passes through here twice: to be proposed, and again once a
// person has answered. Nothing that a model or a client says reaches `decision`; only the journal does.

export interface Write {
  key: string;
  /** With the arguments as the model gave them or a person edited them. */
  call: ToolCall;
  /** The same, parsed, and with any secrets that a slash command had. */
  args: JsonObject;
  context: ToolContext;
  decision: WriteDecision | undefined;
}

function requireUnlocked(run: RunContext, { writesUnlocked, role }: Permissions): void {
  if (writesUnlocked || (run.unlocksWrites && role && hasRole(role, "admin"))) return;
  throw new ApiError(
    "forbidden",
    "Writes to services are locked for this team. An admin can unlock them in the settings, or with --enable-api-write.",
    { reason: "writes_locked" },
  );
}

function requireProposer({ role }: Permissions): void {
  if (role && hasRole(role, "member")) return;
  throw new ApiError(
    "forbidden",
    `A write needs the member role, and whoever asked ${role ? `is a ${role}` : "has lost access"}.`,
    { reason: "needs_role" },
  );
}

function requireFresh({ prepared }: WriteDecision): void {
  if (prepared.proposal.expires_at > now()) return;
  throw new ApiError(
    "conflict",
    "Nothing was sent: the proposal was more than a day old. Propose it again if it is still wanted.",
  );
}

function requireNoPlaceholder(args: JsonObject): void {
  if (!holdsPlaceholder(args)) return;
  throw new ApiError(
    "invalid_request",
    `Nothing was sent: the request holds "${HIDDEN}", which stands for a hidden secret. Leave that field out, or have a person send the value with a slash command.`,
  );
}

function approverOf({ decision, context }: Write, { secondApprover }: Permissions): string | undefined {
  if (!decision?.approverId) return undefined;
  const isInvolved = [context.actor.userId, ...decision.editors].includes(decision.approverId);
  return secondApprover && isInvolved ? undefined : decision.approverId;
}

function askForApproval(
  { key, call, decision }: Write,
  { proposal, basis }: Prepared,
  notes: ShownNote[] | undefined,
): AwaitingApproval {
  const { id: tool_call_id, name, args } = call;
  const description = proposal.plan
    ? `${proposal.summary} (${plural(proposal.plan.writes, "write")})`
    : `${proposal.method} ${proposal.url}`;
  const edited_by = decision?.editors;
  return new AwaitingApproval([
    { key, tool_call_id, name, args, description, effect: "external", proposal, basis, notes, edited_by },
  ]);
}

export async function passWritePath(
  run: RunContext,
  scope: Scope,
  tool: ExternalWrite<JsonObject>,
  write: Write,
): Promise<JsonObject> {
  const { key, call, args, context, decision } = write;
  const permissions = await context.permissions();
  requireUnlocked(run, permissions);
  await tool.requireWritable(args, context);
  requireProposer(permissions);

  requireNoPlaceholder(args);
  if (decision && !progressOf(run.journal, key)) requireFresh(decision);
  const { proposal, basis, writes } =
    decision && !decision.edited ? decision.prepared : await tool.prepare(args, context, decision?.prepared);
  const prepared = { proposal: hideInData(proposal), basis };
  // An edited plan may expand into anything, so it is reviewed again.
  const approvedBy = proposal.plan && decision?.edited ? undefined : approverOf(write, permissions);
  if (!approvedBy) {
    const subject = subjectOfWrite(call.args, { ...prepared, writes });
    const notes = await requireNotesRead(run, scope, subject, context.isDirect || decision !== undefined);
    throw askForApproval(write, prepared, notes);
  }

  const started = { tool: call.name, tool_call_id: call.id, approved_by: approvedBy };
  const reportStart = once(() => run.report(scope, { type: "tool_started", call }));
  return tool.commit(args, context, {
    ...prepared,
    approvedBy,
    recordIntent() {
      run.signal.throwIfAborted();
      // The runtime lets no request out until these are on disk.
      run.journal.put(key, { state: "started" });
      run.audit(scope, "write_started", { ...started, args: call.args, proposal: prepared.proposal });
      reportStart();
    },
    plan: {
      leftOut: decision?.leftOut ?? [],
      async requireAllowed() {
        const current = await context.permissions();
        requireUnlocked(run, current);
        requireProposer(current);
      },
      audit: (one) => run.audit(scope, "write_started", { ...started, plan_id: proposal.id, proposal: one }),
      recordProgress(result) {
        run.signal.throwIfAborted();
        run.journal.put(progressKey(key), { state: "done", result });
        run.noteProgress();
        reportStart();
      },
    },
  });
}
