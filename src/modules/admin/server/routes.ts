import type { MemberContext } from "../../../core/http/route.ts";
import { implement } from "../../../core/http/route.ts";
import type { TableUsage } from "../../data/contract/usage.ts";
import { usageOf } from "../../data/server/index.ts";
import type { SampleParts } from "../contract/routes.ts";
import { AUDIT_ROUTES, DOCTOR_ROUTES, SAMPLE_LAB_ROUTES } from "../contract/routes.ts";
import { listEvents } from "./audit/events.ts";
import { verifyChain } from "./audit/verify.ts";
import { checkHealth } from "./doctor/checks.ts";

export const auditRoutes = implement(AUDIT_ROUTES, {
  listAuditEvents: (c) => listEvents(c.workspace, c.query),

  verifyAuditLog: verifyChain,
});

export const doctorRoutes = implement(DOCTOR_ROUTES, {
  getCheckup: checkHealth,
});

/** The sample lab is made-up data to try things on. Each module brings its own part. */
async function changeSampleLab(c: MemberContext, action: "add" | "remove"): Promise<SampleParts> {
  const changed: SampleParts = { tables: [], services: [], boards: [] };
  for (const { sample } of c.modules)
    if (sample) changed[sample.kind].push(...(await sample[action](c.workspace)));
  return changed;
}

export const sampleLabRoutes = implement(SAMPLE_LAB_ROUTES, {
  loadSampleLab: (c) => changeSampleLab(c, "add"),

  removeSampleLab: async (c) => {
    const removed = await changeSampleLab(c, "remove");
    const used_by: Record<string, TableUsage> = {};
    for (const table of removed.tables) {
      const usage = await usageOf(c.workspace, c.toolkit, table);
      if (usage) used_by[table] = usage;
    }
    return { ...removed, ...(Object.keys(used_by).length > 0 && { used_by }) };
  },
});
