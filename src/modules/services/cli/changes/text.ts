import { shortId } from "../../../../cli/ids.ts";
import type { NameOf } from "../../../../cli/lookup.ts";
import { diffLines } from "../../../../cli/terminal/diff.ts";
import { joinLines } from "../../../../cli/terminal/lines.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import { formatFields, formatTable } from "../../../../cli/terminal/table.ts";
import { localTime } from "../../../../cli/terminal/time.ts";
import { plural } from "../../../../shared/text.ts";
import type { Change, ChangeDetail } from "../../contract/changes.ts";
import type { WaitingUndo } from "../../contract/plans.ts";

export const waitingUndoText = (
  { approval_id, requested_by }: NonNullable<WaitingUndo>,
  nameOf: NameOf,
): string => `waiting as approval ${shortId(approval_id)}, asked by ${nameOf(requested_by)}`;

function whatOf({ plan, target, method, url }: Change): string {
  if (plan) return `Plan of ${plural(plan.writes, "write")}: ${plan.title}`;
  return `${method} ${target ?? URL.parse(url)?.pathname ?? url}`;
}

function remarksOf(change: Change): string {
  const { plan } = change;
  const { undoes, waiting_undo, reason } = plan ?? change;
  return [
    plan && plan.counts.applied < plan.writes && `${plan.counts.applied} applied`,
    plan && plan.undone > 0 && plan.status !== "undone" && `${plan.undone} undone`,
    undoes && `undoes ${shortId(undoes)}`,
    waiting_undo && `an undo waits as approval ${shortId(waiting_undo.approval_id)}`,
    reason,
  ]
    .filter(Boolean)
    .join("; ");
}

/** A change that stands for a plan is shown as that plan, with the plan's id. */
export function changeTable(changes: Change[], nameOf: NameOf): string {
  if (changes.length === 0) return "No changes.";
  const hasRemarks = changes.some(remarksOf);
  const rows = changes.map((change) => {
    const { plan } = change;
    return [
      shortId((plan ?? change).id),
      localTime((plan ?? change).timestamp),
      plan ? [...new Set(plan.groups.map(({ service }) => service))].join(",") : change.service,
      plan?.status ?? (change.undone_by ? "undone" : change.status),
      nameOf(change.requested_by),
      nameOf(change.approved_by),
      whatOf(change),
      ...(hasRemarks ? [remarksOf(change)] : []),
    ];
  });
  const header = ["ID", "TIME", "SERVICE", "STATUS", "ASKED BY", "APPROVED BY", "WHAT"];
  return formatTable(hasRemarks ? [...header, "NOTE"] : header, rows);
}

function undoText({ undone_by, waiting_undo, can_undo }: Change, nameOf: NameOf): string {
  if (undone_by) return `done, by change ${shortId(undone_by)}`;
  if (waiting_undo) return waitingUndoText(waiting_undo, nameOf);
  return can_undo ? "possible" : "not possible";
}

export function changeText(change: ChangeDetail, nameOf: NameOf): string {
  const { target, status, reason, http_status, plan_id, undoes } = change;
  const facts = formatFields({
    Change: change.id,
    ...(target && { Target: target }),
    Time: localTime(change.timestamp),
    Service: change.service,
    Request: `${change.method} ${change.url}`,
    Status: http_status ? `${status} (HTTP ${http_status})` : status,
    ...(plan_id && { Plan: plan_id }),
    ...(undoes && { Undoes: `change ${shortId(undoes)}` }),
    "Asked by": nameOf(change.requested_by),
    "Approved by": nameOf(change.approved_by),
    Undo: undoText(change, nameOf),
  });
  const source = change.read_back ? "As read back:" : "As proposed, and not read back:";
  const diff = `${source}\n${joinLines(diffLines(change.diff))}`.trimEnd();
  return [facts, reason && oneLine(reason), diff].filter(Boolean).join("\n\n");
}
