import type { ActionRequest, Approval, ApprovalOutcome } from "../../shared/approvals.ts";
import { RequestError } from "../../shared/client.ts";
import { approveAll, approvedPlans } from "../chat/review.ts";
import { type Cli, sessionOf } from "../cli.ts";
import { EXIT } from "../failure.ts";
import { shortId } from "../ids.ts";
import { print, printJson } from "../terminal/output.ts";
import { oneLine } from "../terminal/plain-text.ts";

type Result = ApprovalOutcome["results"][number];

function resultLine({ status, reason, change_id, change_status }: Result, request?: ActionRequest): string {
  const what = request?.description;
  if (status === "waiting")
    return `? ${what}: It was approved, and its outcome is not known yet. \`changes list\` has it once it is sent.`;
  if (status !== "success") return `✗ ${what}: ${reason ?? "It was not sent."}`;
  const change = `as change ${shortId(change_id ?? null)}`;
  if (change_status === "applied") return `Applied ${what} ${change}`;
  return `Sent ${what} ${change}, which is ${change_status ?? "unverified"}. ${reason ?? ""}`.trim();
}

/** Approves from the inbox, and follows each plan to its end. */
export async function approve(
  cli: Cli,
  { id, thread_id, action_requests }: Approval,
  leaveOut?: number[],
): Promise<void> {
  const session = sessionOf(cli);
  const { plans } = session.registry;
  const decisions = await approveAll(session, action_requests, leaveOut);
  const answered = session.client.request("POST", "/approvals/{approval_id}", {
    params: { approval_id: id },
    body: { decisions },
  });
  // A plan goes on after a restart, so its own record stands in for a reply that was lost.
  const heard = answered.catch((error: unknown) =>
    error instanceof RequestError && error.code === "unreachable" ? undefined : Promise.reject(error),
  );
  const [reply, followed] = await Promise.all([
    heard,
    plans?.follow(session, approvedPlans(action_requests, decisions), heard),
  ]);
  if (!reply && !followed?.results.length) await answered;
  const outcome = reply ?? {
    thread_id,
    results: action_requests.map(({ tool_call_id }): Result => ({ tool_call_id, status: "waiting" })),
  };

  const results = outcome.results.map((result) => {
    const request = action_requests.find(({ tool_call_id }) => tool_call_id === result.tool_call_id);
    const ending = followed?.results.find(({ plan_id }) => plan_id === request?.proposal?.id);
    if (!session.options.json) {
      if (ending) plans?.printEnding(ending, session.options);
      else print(oneLine(resultLine(result, request)));
    }
    return ending ? { tool_call_id: result.tool_call_id, ...ending } : result;
  });
  if (session.options.json) printJson({ ...outcome, results });
  if (results.some(({ status }) => status !== "success"))
    process.exitCode = followed?.wasInterrupted ? EXIT.cancelled : EXIT.failed;
}

export async function reject(cli: Cli, { id, action_requests }: Approval, message?: string): Promise<void> {
  const outcome = await cli.client().request("POST", "/approvals/{approval_id}", {
    params: { approval_id: id },
    body: { type: "reject", message },
  });
  cli.show(outcome, action_requests.map(({ description }) => oneLine(`Rejected ${description}`)).join("\n"));
}
