import { CliError } from "../../../../cli/failure.ts";
import { followUp } from "../../../../cli/invocation.ts";
import type { PlanHandler, Session } from "../../../../cli/module.ts";
import { type Line, lines } from "../../../../cli/terminal/lines.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { listWrites } from "../change-log.ts";
import { printEnding } from "./ending.ts";
import { followPlans } from "./follow.ts";
import { countToSend, describeLeftOut, whyUnknown } from "./leave-out.ts";
import { askAboutPlan } from "./prompt.ts";
import { detailLines, tableLines } from "./writes.ts";

/** A plan of up to this many writes, such as a branch, a commit and a pull request, is shown in full. */
const FULL_WRITES = 5;
const PREVIEW_ROWS = 10;

async function preview({ client, options }: Session, plan_id: string): Promise<Line[]> {
  const { items, writes, counts } = await client.request("GET", "/plans/{plan_id}", {
    params: { plan_id },
    query: { limit: PREVIEW_ROWS },
  });
  const command = (...flags: string[]): string => followUp(options, "plans", "show", plan_id, ...flags);
  const more = writes - items.length;
  const skipped = `${counts.skipped} of them will not be sent. To see why: ${command("--status", "skipped")}`;
  if (writes <= FULL_WRITES && more === 0) return items.flatMap(detailLines);
  return [
    ...tableLines(items),
    ...lines("dim", more > 0 ? `And ${more} more: ${command()}` : `In full: ${command("--full")}`),
    ...lines("yellow", counts.skipped > 0 && skipped),
  ];
}

async function checkLeaveOut({ client }: Session, planId: string, numbers: number[]): Promise<void> {
  const writes = await listWrites(client, planId);
  const problem = whyUnknown(writes, numbers);
  if (problem) throw new CliError("usage", problem);
  const description = describeLeftOut(writes, new Set(numbers));
  if (countToSend(writes, numbers) === 0)
    throw new CliError("usage", `${description} That leaves nothing to send.`, "To send nothing, reject it.");
  note(description, "yellow");
}

export const planHandler: PlanHandler = {
  preview,
  ask: askAboutPlan,
  checkLeaveOut,
  follow: followPlans,
  printEnding,
};
