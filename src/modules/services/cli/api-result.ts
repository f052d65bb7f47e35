import { printData } from "../../../cli/chat/results.ts";
import type { GlobalOptions } from "../../../cli/cli.ts";
import { shortId } from "../../../cli/ids.ts";
import { followUp } from "../../../cli/invocation.ts";
import type { ResultView } from "../../../cli/module.ts";
import { diffLines } from "../../../cli/terminal/diff.ts";
import { joinLines } from "../../../cli/terminal/lines.ts";
import { note, print } from "../../../cli/terminal/output.ts";
import { oneLine } from "../../../cli/terminal/plain-text.ts";
import type { ToolResult } from "../../../shared/messages.ts";
import { WriteResult } from "../contract/changes.ts";

/** An integration puts the columns that matter first, and those alone are printed. */
function printRead(result: ToolResult): void {
  const { data, columns, rows, main_column_count: count } = result;
  if (typeof data === "string" && !result.truncated && !rows) print(data);
  else if (typeof count === "number" && Array.isArray(columns) && Array.isArray(rows)) {
    printData({ ...result, columns: columns.slice(0, count), rows: rows.map((row) => row.slice(0, count)) });
    note(`${count} of ${columns.length} columns. Add --json for all.`);
  } else printData(result);
}

/** Only a change that was seen to take effect is called applied. */
function printWrite(write: WriteResult, options: GlobalOptions): void {
  const {
    change_id,
    change_status = "unverified",
    reason,
    target,
    http_status,
    changed = [],
    can_undo,
  } = write;
  const change = `change ${shortId(change_id)}${http_status ? ` (HTTP ${http_status})` : ""}`;
  const outcome =
    change_status === "applied" ? `Applied as ${change}` : `Sent as ${change}, and ${change_status}`;
  const details = typeof changed === "string" ? changed : joinLines(diffLines(changed));
  const heading = oneLine(target ? `${outcome}: ${target}` : `${outcome}.`);
  print([heading, reason && oneLine(reason), details].filter(Boolean).join("\n"));
  if (can_undo) note(`To undo it: ${followUp(options, "changes", "undo", shortId(change_id))}`);
}

/** Prints a write as the fields that it changed, and a read as its data. */
export const apiView: ResultView = {
  print(result, options) {
    const write = WriteResult.safeParse(result).data;
    if (write) printWrite(write, options);
    else printRead(result);
  },
  step(name, result) {
    const write = WriteResult.safeParse(result).data;
    if (!write || result.status !== "success") return undefined;
    const { change_id, change_status, reason = "" } = write;
    const change = `${name}: change ${shortId(change_id)}`;
    return change_status === "unverified" ? `? ${change} is unverified. ${reason}`.trim() : `✓ ${change}`;
  },
};
