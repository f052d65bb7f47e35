import { omit } from "es-toolkit";
import { z } from "zod";
import { defineTool } from "../../../../core/engine/tool.ts";
import { checkHealth } from "./checks.ts";

export const doctorTool = defineTool({
  name: "check_health",
  description: "Run a health check of Signalbox and its services, not of the network.",
  schema: z.object({}),
  effect: "read",
  async run(_args, context) {
    const { ok, checks } = await checkHealth({
      workspace: context,
      catalog: context.catalog,
      toolkit: context.toolkit,
    });
    // Each message already names the service or the balance.
    return { ok, checks: checks.map((finding) => omit(finding, ["service", "balance"])) };
  },
});
