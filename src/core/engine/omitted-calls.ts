import { attemptAsync, groupBy } from "es-toolkit";
import type { AiMessage, ToolCall } from "../../shared/messages.ts";
import { clip, plural } from "../../shared/text.ts";
import { parseArgs } from "./gate.ts";
import { callKey } from "./messages.ts";
import type { PendingCall, RunContext } from "./run.ts";

const REASON_CHARS = 300;

/** A call that cannot be classified may have been meant as a write. */
const mayWrite = async ({ tools, workspace }: RunContext, { name, args }: ToolCall): Promise<boolean> => {
  const tool = tools.get(name);
  const [, isWrite] = await attemptAsync(async () =>
    tool?.external?.isWrite(parseArgs(tool, args), workspace),
  );
  return isWrite === null || isWrite === true;
};

/** Tells an approver of the step's writes that were refused, so that a part is not taken for the whole. */
export async function withOmitted(
  run: RunContext,
  request: AiMessage,
  calls: PendingCall[],
): Promise<PendingCall[]> {
  const reasons: string[] = [];
  for (const call of request.tool_calls) {
    const record = run.journal.get(callKey(request, call));
    if (record?.state === "done" && record.failure && (await mayWrite(run, call)))
      reasons.push(clip(String(record.result.reason), REASON_CHARS));
  }
  const omitted = Object.entries(groupBy(reasons, (reason) => reason)).map(
    ([reason, { length }]) =>
      `${plural(length, "more call")} of this step ${length === 1 ? "is" : "are"} not in this review. ${reason}`,
  );
  const first = calls.find(({ proposal }) => proposal);
  return calls.map((call) =>
    call === first && omitted.length > 0 ? { ...call, omitted: [...(call.omitted ?? []), ...omitted] } : call,
  );
}
