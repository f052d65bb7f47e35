import type { Catalog } from "../../core/engine/agents.ts";
import { commandCall } from "../../core/engine/commands.ts";
import { parseArgs } from "../../core/engine/gate.ts";
import type { Tools } from "../../core/engine/tool.ts";
import { editsAsWritten } from "../../core/protocol/input.ts";
import { ApiError } from "../../shared/errors.ts";
import type { RunRequest } from "../../shared/runs.ts";

/** A slip in a slash command would otherwise show only when nobody is looking. */
export function requireSoundMessage({ input }: RunRequest, { skills }: Catalog, tools: Tools): void {
  const last = editsAsWritten(undefined, input).at(-1);
  if (!last) throw new ApiError("invalid_request", "input.messages: it needs a message to send.");
  const call = last.type === "human" ? commandCall(last) : undefined;
  if (!call) return;
  const tool = tools.get(call.name);
  if (!tool && !skills.some((skill) => skill.server && skill.tools.includes(call.name)))
    throw new ApiError("invalid_request", `There is no tool "${call.name}".`);
  if (call.invalid_args !== undefined)
    throw new ApiError("invalid_request", `The arguments of ${call.name} are not a valid JSON object.`);
  if (tool) parseArgs(tool, call.args);
}
