import type { ToolCall } from "../../shared/messages.ts";
import { loadedSkills } from "./offered-tools.ts";
import type { RunContext, Scope } from "./run.ts";
import { visibleMessages } from "./visible-context.ts";

/**
 * The run with the remote tools that its next step may use: those of loaded skills, and any that are called.
 * They are read again for every step, so that a change to what is read-only holds at once.
 */
export async function withRemoteTools(run: RunContext, scope: Scope, calls: ToolCall[]): Promise<RunContext> {
  const remote = run.catalog.skills.filter(({ server }) => server);
  if (remote.length === 0) return run;
  const wanted =
    calls.length > 0
      ? remote.filter(({ tools }) => calls.some(({ name }) => tools.includes(name)))
      : loadedSkills(run.catalog, scope.agent, visibleMessages(run, scope));
  const servers = new Set(wanted.flatMap(({ server }) => server ?? []));
  const added = await Promise.all(
    [...servers].map((server) => run.toolkit.remoteTools(run.workspace, server)),
  );
  return {
    ...run,
    tools: new Map([...run.tools, ...added.flat().map((tool) => [tool.name, tool] as const)]),
  };
}
