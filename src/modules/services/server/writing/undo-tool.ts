import { eq } from "drizzle-orm";
import { z } from "zod";
import { defineWrite, type ToolContext } from "../../../../core/engine/tool.ts";
import { Id } from "../../../../shared/common.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { connect } from "../connection.ts";
import { changes } from "../postgres-schema.ts";
import { requireWritable } from "../registry/store.ts";
import { requireChange } from "./change-log.ts";
import { commitWrite } from "./commit.ts";
import { type Basis, requestDigest } from "./drift.ts";
import { proposalOf, rethrowRefusal } from "./dry-run.ts";
import { notSent } from "./recheck.ts";
import { predictUndo, requireExactUndo, undoingOf } from "./undo.ts";

async function dryRun(context: ToolContext, changeId: string, now?: number) {
  const undoing = await undoingOf(context, await requireChange(context, changeId));
  const connection = await connect(context, undoing.service, context.signal);
  const undo = await predictUndo(context, connection, undoing, { now });
  requireExactUndo(undoing, undo.prediction);
  return { ...undo, undoing };
}

export const undoChange = defineWrite(
  {
    name: "undo_change",
    description: "Propose to take back one write to a service. A person approves it.",
    schema: z.object({ change_id: Id }),
  },
  {
    requireWritable: async ({ change_id }, context) =>
      requireWritable(context, (await requireChange(context, change_id)).service),
    async prepare({ change_id }, context) {
      const { resolved, prediction } = await dryRun(context, change_id).catch(rethrowRefusal);
      const { proposal, basis } = proposalOf(resolved, prediction);
      const { db, threadId = null } = context;
      await db.pg
        .update(changes)
        .set({ last_undo: { thread_id: threadId, proposal_id: proposal.id } })
        .where(db.own(changes, eq(changes.id, change_id)));
      return { proposal: { ...proposal, undoes: change_id }, basis };
    },
    async commit({ change_id }, context, { proposal, approvedBy, recordIntent, ...commitment }) {
      const basis = commitment.basis as Basis;
      const { resolved, undoing } = await dryRun(context, change_id, basis.now).catch((error: unknown) => {
        throw isApiError(error) ? notSent(error.message) : error;
      });
      if (requestDigest(resolved) !== basis.request)
        throw notSent(`${proposal.target} has changed since the undo was approved. Propose it again.`);
      return commitWrite(context, { id: proposal.id, approvedBy, resolved, basis, undoing, recordIntent });
    },
  },
);
