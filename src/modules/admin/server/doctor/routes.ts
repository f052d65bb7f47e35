import { z } from "zod";
import { defineTool } from "../../../../core/engine/tool.ts";
import { implement } from "../../../../core/http/route.ts";
import { DOCTOR_ROUTES } from "../../contract/routes.ts";
import { checkHealth } from "./checks.ts";

export const doctorRoutes = implement(DOCTOR_ROUTES, {
  getCheckup: ({ workspace, catalog, toolkit }) =>
    checkHealth({ workspace, catalog, toolNames: toolkit.tools }),
});

export const doctorTool = defineTool({
  name: "check_health",
  description:
    "Check Signalbox's own health: model, database, sandbox, services, manifests. Each fault has a fix.",
  schema: z.object({}),
  effect: "read",
  run: (_args, context) =>
    checkHealth({ workspace: context, catalog: context.catalog, toolNames: context.toolkit.tools }),
});
