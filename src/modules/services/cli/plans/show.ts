import type { Cli } from "../../../../cli/cli.ts";
import { CliError } from "../../../../cli/failure.ts";
import { shortId } from "../../../../cli/ids.ts";
import { memberNames, type NameOf } from "../../../../cli/lookup.ts";
import { joinLines } from "../../../../cli/terminal/lines.ts";
import { note } from "../../../../cli/terminal/output.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import { groupLines, noteLines } from "../../../../cli/terminal/proposal.ts";
import { formatFields } from "../../../../cli/terminal/table.ts";
import { localTime } from "../../../../cli/terminal/time.ts";
import type { Plan, PlanWrite, WriteStatus } from "../../contract/plans.ts";
import { getPlan, listWrites, planId } from "../change-log.ts";
import { waitingUndoText } from "../changes/text.ts";
import { countsText, resultOfPlan } from "./ending.ts";
import { progressText } from "./follow.ts";
import { detailLines, writeTable } from "./writes.ts";

export interface ShowOptions {
  search?: string;
  status?: WriteStatus;
  limit: number;
  page: number;
  full?: boolean;
}

function undoText({ waiting_undo, undone, can_undo }: Plan, nameOf: NameOf): string {
  const now = waiting_undo ? waitingUndoText(waiting_undo, nameOf) : can_undo ? "possible" : "not possible";
  if (undone === 0) return now;
  return `${undone.toLocaleString("en")} undone${waiting_undo || can_undo ? `; for the rest, ${now}` : ""}`;
}

function planText(plan: Plan, nameOf: NameOf): string {
  const { status, reason, undoes } = plan;
  const isApproved = status !== "waiting" && status !== "discarded";
  const counts = status === "applying" ? progressText(plan) : countsText(resultOfPlan(plan));
  const facts = formatFields({
    Plan: plan.id,
    Title: plan.title,
    Time: localTime(plan.timestamp),
    Status: isApproved ? `${status} (${counts})` : status,
    ...(undoes && { Undoes: `plan ${shortId(undoes)}` }),
    "Asked by": nameOf(plan.requested_by),
    ...(isApproved && { "Approved by": nameOf(plan.approved_by), Undo: undoText(plan, nameOf) }),
  });
  const summary = joinLines([...groupLines(plan), ...noteLines(plan.unchecked)]);
  return [facts, reason && oneLine(reason), summary].filter(Boolean).join("\n\n");
}

function writesText(writes: PlanWrite[], full?: boolean): string {
  if (writes.length === 0) return "No write matches.";
  return full ? joinLines(writes.flatMap(detailLines)) : writeTable(writes);
}

export async function showPlan(cli: Cli, typed: string, options: ShowOptions): Promise<void> {
  const { search, status, limit, page, full } = options;
  const client = cli.client();
  const id = await planId(client, typed);
  const [plan, found, nameOf] = await Promise.all([
    getPlan(client, id),
    listWrites(client, id, { q: search, status }),
    memberNames(client),
  ]);
  const pages = Math.max(Math.ceil(found.length / limit), 1);
  if (page > pages) throw new CliError("usage", `There is no page ${page}. The last is ${pages}.`);
  const items = found.slice((page - 1) * limit, page * limit);
  cli.show({ ...plan, items, page, pages }, `${planText(plan, nameOf)}\n\n${writesText(items, full)}`);
  if (page < pages) note(`Page ${page} of ${pages}. For the next, add --page ${page + 1}.`);
}
