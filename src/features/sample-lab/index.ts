import { z } from "zod";
import { type MemberContext, route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";

const Changed = z.object({
  tables: z.array(z.string()),
  services: z.array(z.string()),
  boards: z.array(z.string()),
});

/** Made-up data to try things on. Each feature brings its own part. */
export function sampleLab(features: Feature[]): Feature {
  async function apply(c: MemberContext, action: "add" | "remove"): Promise<z.infer<typeof Changed>> {
    const changed: z.infer<typeof Changed> = { tables: [], services: [], boards: [] };
    for (const { sample } of features)
      if (sample) changed[sample.kind].push(...(await sample[action](c.workspace)));
    return changed;
  }
  const contract = { path: "/sample", access: "admin", reply: Changed } as const;
  return {
    name: "Sample lab",
    routes: [
      route({ ...contract, method: "post", summary: "Load the sample lab" }, (c) => apply(c, "add")),
      route({ ...contract, method: "delete", summary: "Remove the sample lab" }, (c) => apply(c, "remove")),
    ],
  };
}
