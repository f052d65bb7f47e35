import { z } from "zod";
import { defineTool } from "../../../../core/engine/tool.ts";
import { checkHealth } from "./checks.ts";

export const doctorTool = defineTool({
  name: "check_health",
  description:
    "Check Signalbox's own health: model, database, sandbox, services, manifests. Each fault has a fix.",
  schema: z.object({}),
  effect: "read",
  run: (_args, context) =>
    checkHealth({ workspace: context, catalog: context.catalog, toolkit: context.toolkit }),
});
