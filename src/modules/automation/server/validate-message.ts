import { directCall } from "../../../core/engine/direct-call.ts";
import { parseArgs } from "../../../core/engine/gate.ts";
import { editsAsWritten } from "../../../core/protocol/input.ts";
import type { Member } from "../../../core/tenants/member.ts";
import { ApiError, invalidField } from "../../../shared/errors.ts";
import type { RunRequest } from "../../../shared/runs.ts";

/**
 * Validates a schedule's or trigger's message when it is saved, so that a mistake in a slash command does not fail
 * later, unattended.
 */
export function requireValidMessage({ catalog: { skills }, toolkit }: Member, { input }: RunRequest): void {
  const last = editsAsWritten(undefined, input).at(-1);
  if (!last) throw invalidField("input.messages", "it needs a message to send.");
  const call = last.type === "human" ? directCall(toolkit, last) : undefined;
  if (!call) return;
  const tool = toolkit.tools.get(call.name);
  if (!tool && !skills.some((skill) => skill.server && skill.tools.includes(call.name)))
    throw new ApiError("invalid_request", `There is no tool "${call.name}".`);
  if (call.invalid_args !== undefined)
    throw new ApiError("invalid_request", `The arguments of ${call.name} are not a valid JSON object.`);
  if (tool) parseArgs(tool, call.args);
}
