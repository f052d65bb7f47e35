import { z } from "zod";
import { printData } from "../../../cli/chat/results.ts";
import type { GlobalOptions } from "../../../cli/cli.ts";
import { shortId } from "../../../cli/ids.ts";
import { followUp } from "../../../cli/invocation.ts";
import { diffLines } from "../../../cli/terminal/diff.ts";
import { note, print } from "../../../cli/terminal/output.ts";
import { FieldChange } from "../../../shared/approvals.ts";
import type { ToolResult } from "../../../shared/messages.ts";

const Write = z.object({
  change_id: z.string(),
  http_status: z.number(),
  changed: z.union([z.array(FieldChange), z.string()]),
  can_undo: z.boolean(),
});

/** An integration puts the columns that matter first, and those alone are printed. */
function printRead(result: ToolResult): void {
  const { data, columns, rows, main_column_count: count } = result;
  if (typeof data === "string" && !result.truncated && !rows) print(data);
  else if (typeof count === "number" && Array.isArray(columns) && Array.isArray(rows)) {
    printData({ ...result, columns: columns.slice(0, count), rows: rows.map((row) => row.slice(0, count)) });
    note(`${count} of ${columns.length} columns. Add --json for all.`);
  } else printData(result);
}

/** Prints a write as the fields that it changed, and a read as its data. */
export function printApiResult(result: ToolResult, options: GlobalOptions): void {
  const write = Write.safeParse(result).data;
  if (!write) {
    printRead(result);
    return;
  }
  const { change_id, http_status, changed, can_undo } = write;
  const lines = typeof changed === "string" ? [changed] : diffLines(changed);
  print([`Applied as change ${shortId(change_id)} (HTTP ${http_status}).`, ...lines].join("\n"));
  if (can_undo) note(`To undo it: ${followUp(options, "changes", "undo", shortId(change_id))}`);
}
