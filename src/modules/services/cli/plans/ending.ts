import { printData } from "../../../../cli/chat/results.ts";
import type { GlobalOptions } from "../../../../cli/cli.ts";
import { shortId } from "../../../../cli/ids.ts";
import { followUp } from "../../../../cli/invocation.ts";
import type { ResultView } from "../../../../cli/module.ts";
import { note, print } from "../../../../cli/terminal/output.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import type { ToolResult } from "../../../../shared/messages.ts";
import { type Plan, PlanResult } from "../../contract/plans.ts";

/** A plan that has ended, in the shape of the result that its tool gives. */
export function resultOfPlan({ id, status, reason, counts, can_undo }: Plan): ToolResult & PlanResult {
  const { applied, failed, unverified, unknown, left_out } = counts;
  const skipped = counts.skipped + left_out;
  const fields = { plan_id: id, applied, failed, skipped, unverified, unknown, left_out, can_undo };
  return status === "failed" || status === "stopped"
    ? { status: "error", reason: reason ?? `The plan ${status}.`, ...fields }
    : { status: "success", ...(reason && { reason }), ...fields };
}

/** Such as "58 applied, 1 failed, 1 not sent". */
export function countsText(result: PlanResult): string {
  const { applied, unverified = 0, failed, unknown = 0, skipped, left_out = 0 } = result;
  const others = {
    unverified,
    failed,
    "of unknown outcome": unknown,
    "not sent": skipped - left_out,
    "left out": left_out,
  };
  return [["applied", applied] as const, ...Object.entries(others).filter(([, count]) => count > 0)]
    .map(([label, count]) => `${count.toLocaleString("en")} ${label}`)
    .join(", ");
}

function printOutcome(result: ToolResult, options: GlobalOptions, withReason: boolean): void {
  const plan = PlanResult.safeParse(result).data;
  if (!plan) {
    if (result.status === "success") printData(result);
    return;
  }
  const { plan_id, reason, can_undo } = plan;
  print(`Plan ${shortId(plan_id)}: ${countsText(plan)}.`);
  if (withReason && reason) print(oneLine(reason));
  note(`To see each write: ${followUp(options, "plans", "show", plan_id)}`);
  if (can_undo) note(`To undo it: ${followUp(options, "plans", "undo", plan_id)}`);
}

export const printEnding = (result: ToolResult, options: GlobalOptions): void =>
  printOutcome(result, options, true);

export const planView: ResultView = {
  print: printEnding,
  // The reason follows, as the command's error.
  printFailure: (result, options) => printOutcome(result, options, false),
  step(name, result) {
    const plan = PlanResult.safeParse(result).data;
    if (!plan) return undefined;
    const mark = result.status !== "success" ? "✗" : plan.unverified ? "?" : "✓";
    return `${mark} ${name}: plan ${shortId(plan.plan_id)}, ${countsText(plan)}${plan.reason ? `. ${plan.reason}` : ""}`;
  },
};
