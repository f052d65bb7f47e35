import type { MemberContext } from "../../../core/http/route.ts";
import { implement } from "../../../core/http/route.ts";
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

  removeSampleLab: (c) => changeSampleLab(c, "remove"),
});
