import { Mutex } from "es-toolkit";
import { notFound } from "../../shared/errors.ts";
import type { Catalog } from "../engine/agents.ts";
import type { RunContext } from "../engine/run.ts";
import { workspaceOf } from "../tenants/workspace.ts";
import { meteredModel } from "./metered-model.ts";
import { auditRun } from "./outbox.ts";
import { threadReader } from "./reader.ts";
import { journalOf, type RunRow, readState, type ThreadStore, updateRun } from "./store.ts";
import { transcriptOf } from "./transcript.ts";

/** Connects the loop to this thread's storage, log and outbox. */
export function runContext(
  thread: ThreadStore,
  run: RunRow,
  catalog: Catalog,
  signal: AbortSignal,
): RunContext {
  const { threadId } = readState(thread).address;
  return {
    id: run.id,
    catalog,
    tools: thread.toolkit.tools,
    toolkit: thread.toolkit,
    approval: run.options.approval,
    unlocksWrites: run.options.unlocksWrites ?? false,
    view: run.options.view ?? {},
    sealedCall: run.options.sealedCall,
    turn: run.options.turn,
    instructions: run.options.instructions,
    title: () => readState(thread).title,
    writing: new Mutex(),
    workspace: workspaceOf(thread.env, run.actor, threadId, () => {
      // A tool that is still running after its thread was deleted must not save files.
      if (thread.destroyed) throw notFound("The thread");
    }),
    threads: threadReader(thread, run),
    signal,
    journal: journalOf(thread),
    noteProgress: () => updateRun(thread, run.id, { stalls: 0 }),
    model: meteredModel(thread, run),
    transcript: (scope) => transcriptOf(thread, run.id, scope),
    report({ agent, path }, progress) {
      if (signal.aborted) return;
      const event = { ...progress, agentId: agent.id, path };
      if (event.type === "delta") thread.log.appendDelta(run.id, event);
      else thread.log.append(run.id, event);
    },
    audit({ agent }, type, payload) {
      if (!thread.destroyed) auditRun(thread, { ...run, agentId: agent.id }, type, payload);
    },
  };
}
