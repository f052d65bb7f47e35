import { z } from "zod";
import { defineTool, type Tools } from "../../core/engine/tool.ts";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { Checkup } from "../../shared/doctor.ts";
import { checkHealth } from "./checks.ts";

/** `allTools` is a function, since the tools are known only once every feature has been made. */
export function doctor(allTools: () => Tools): Feature {
  const checkup = route(
    {
      method: "get",
      path: "/doctor",
      summary: "Check the model, credits, database, sandbox, services and manifests",
      access: "viewer",
      reply: Checkup,
    },
    ({ workspace, catalog }) => checkHealth({ workspace, catalog, toolNames: allTools() }),
  );
  const tool = defineTool({
    name: "check_health",
    description:
      "Check Signalbox's own health: model, database, sandbox, services, manifests. Each fault has a fix.",
    schema: z.object({}),
    effect: "read",
    run: (_args, context) =>
      checkHealth({ workspace: context, catalog: context.catalog, toolNames: allTools() }),
  });
  return { name: "Doctor", routes: [checkup], tools: [tool] };
}
