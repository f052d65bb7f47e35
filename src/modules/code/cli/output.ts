import { endLine, note, write } from "../../../cli/terminal/output.ts";
import type { ToolResult } from "../../../shared/messages.ts";

/** Prints what code in the sandbox printed: its stdout to ours, and its stderr to ours. */
export function printOutput({ stdout, stderr }: ToolResult): void {
  if (typeof stdout === "string") write(stdout);
  endLine();
  if (typeof stderr === "string" && stderr) note(stderr.trimEnd(), "none");
}
