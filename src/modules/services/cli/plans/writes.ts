import { formatRanges } from "../../../../cli/number-ranges.ts";
import { describeChange } from "../../../../cli/terminal/diff.ts";
import { indented, type Line, lines } from "../../../../cli/terminal/lines.ts";
import { oneLine } from "../../../../cli/terminal/plain-text.ts";
import { writeLines } from "../../../../cli/terminal/proposal.ts";
import { formatTable } from "../../../../cli/terminal/table.ts";
import type { PlanWrite } from "../../contract/plans.ts";

const statusOf = ({ status, undone }: PlanWrite): string => (undone ? "undone" : status.replace("_", " "));

function changeOf({ action, method, diff }: PlanWrite): string {
  const fields = diff.map(describeChange).join(", ");
  if (action === "delete") return "delete";
  if (action === "update") return fields || "no changed field";
  return [action === "create" ? "create" : method, fields].filter(Boolean).join(": ");
}

function remarksOf({ status, reason, can_undo, needs, deferred }: PlanWrite): string {
  if (status !== "pending") return reason ?? "";
  return [
    can_undo === false && "cannot be undone",
    needs.length > 0 && `needs ${formatRanges(needs)}`,
    deferred && "checked just before sending",
  ]
    .filter(Boolean)
    .join("; ");
}

/** A write to a row. A column that would say nothing is left out. */
export function writeTable(writes: PlanWrite[]): string {
  const columns: [name: string, cellOf: (write: PlanWrite) => string | number][] = [
    ["#", ({ number }) => number],
    ["TARGET", ({ target }) => target],
  ];
  if (writes.some(({ status }) => status !== "pending")) columns.push(["STATUS", statusOf]);
  columns.push(["CHANGE", changeOf]);
  if (writes.some(remarksOf)) columns.push(["NOTE", remarksOf]);
  return formatTable(
    columns.map(([name]) => name),
    writes.map((write) => columns.map(([, cellOf]) => cellOf(write))),
  );
}

export const tableLines = (writes: PlanWrite[]): Line[] => lines("none", ...writeTable(writes).split("\n"));

/** One write in full, as it would be shown if it were proposed alone. */
export function detailLines(write: PlanWrite): Line[] {
  const { number, status, reason, needs, deferred } = write;
  const isPending = status === "pending";
  const [heading, ...rest] = writeLines(write, write.body);
  return [
    ...lines("bold", `${number}. ${heading?.text}`),
    ...indented([
      ...lines("yellow", !isPending && oneLine([statusOf(write), reason].filter(Boolean).join(": "))),
      ...rest,
      ...lines("none", needs.length > 0 && `It needs ${formatRanges(needs)}.`),
      ...lines("yellow", isPending && deferred && "It is checked just before it is sent."),
    ]),
  ];
}
