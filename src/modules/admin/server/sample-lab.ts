import type { MemberContext } from "../../../core/http/route.ts";
import { implement } from "../../../core/http/route.ts";
import type { SampleParts } from "../contract/routes.ts";
import { SAMPLE_LAB_ROUTES } from "../contract/routes.ts";

/** The sample lab is made-up data to try things on. Each module brings its own part. */
async function apply(c: MemberContext, action: "add" | "remove"): Promise<SampleParts> {
  const changed: SampleParts = { tables: [], services: [], boards: [] };
  for (const { sample } of c.modules)
    if (sample) changed[sample.kind].push(...(await sample[action](c.workspace)));
  return changed;
}

export const sampleLabRoutes = implement(SAMPLE_LAB_ROUTES, {
  loadSampleLab: (c) => apply(c, "add"),

  removeSampleLab: (c) => apply(c, "remove"),
});
