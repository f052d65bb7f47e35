import type { CommandOutput, ParseOutcome } from "../../api/parsers.ts";
import type { Workspace } from "../../platform/workspace.ts";

/** Gives one outcome for each output, in order. */
export async function parseOutputs(_workspace: Workspace, outputs: CommandOutput[]): Promise<ParseOutcome[]> {
  return outputs.map(({ command }) => ({ status: "no_parser", command }));
}
