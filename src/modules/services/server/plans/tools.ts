import { eq } from "drizzle-orm";
import { uniq } from "es-toolkit";
import { z } from "zod";
import { defineWrite, type ToolContext } from "../../../../core/engine/tool.ts";
import { Id } from "../../../../shared/common.ts";
import { NewPlan } from "../../contract/plans.ts";
import { changes } from "../postgres-schema.ts";
import { requireWritable } from "../registry/store.ts";
import { applyPlan } from "./apply.ts";
import { dryRunPlan } from "./dry-run.ts";
import { expand } from "./expand.ts";
import { savePlan } from "./store.ts";
import { proposeUndoOfPlan } from "./undo.ts";

async function requireAllWritable(context: ToolContext, writes: { service: string }[]): Promise<void> {
  for (const service of uniq(writes.map((write) => write.service))) await requireWritable(context, service);
}

export const proposePlan = defineWrite(
  {
    name: "propose_plan",
    description:
      "Propose several writes to services, for one review and one undo. In a step's path and body, {{column}} is a cell of the for_each row, and {{steps.ID.field}} is a field of an earlier step's reply.",
    schema: NewPlan,
    takesSecrets: true,
  },
  {
    requireWritable: ({ steps }, context) => requireAllWritable(context, steps),
    async prepare({ title, steps }, context) {
      const { items, notes } = await expand(context, steps);
      return savePlan(context, { title, notes, writes: await dryRunPlan(context, items) });
    },
    commit: (_args, context, commitment) => applyPlan(context, commitment),
  },
);

export const undoPlan = defineWrite(
  {
    name: "undo_plan",
    description: "Propose to take back all that a plan applied. A person approves it.",
    schema: z.object({ plan_id: Id }),
  },
  {
    async requireWritable({ plan_id }, context) {
      const { db } = context;
      const services = await db.pg
        .selectDistinct({ service: changes.service })
        .from(changes)
        .where(db.own(changes, eq(changes.plan_id, plan_id)));
      await requireAllWritable(context, services);
    },
    prepare: ({ plan_id }, context) => proposeUndoOfPlan(context, plan_id),
    commit: (_args, context, commitment) => applyPlan(context, commitment),
  },
);
