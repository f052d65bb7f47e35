import { pick } from "es-toolkit";
import { z } from "zod";
import { topLevelAgents } from "../../core/engine/agents.ts";
import { defineTool, type Tools } from "../../core/engine/tool.ts";
import type { Feature } from "../../core/module.ts";
import { agentRoutes } from "./routes.ts";
import { skillTools } from "./skill-tools.ts";

const listAgents = defineTool({
  name: "list_agents",
  description: "List the agents that the user can talk to, and what each is for.",
  schema: z.object({}),
  effect: "read",
  access: "viewer",
  run(_args, { catalog }) {
    const skills = catalog.skills.filter(({ givenTo }) => givenTo);
    return {
      agents: topLevelAgents(catalog).map((agent) =>
        pick(agent, ["id", "name", "description", "version", "source"]),
      ),
      ...(skills.length > 0 && { team_skills: skills.map((skill) => pick(skill, ["name", "description"])) }),
    };
  },
});

/** `allTools` is asked late, since this feature's own are among them. */
export const agents = (allTools: () => Tools): Feature => ({
  name: "Agents",
  routes: agentRoutes(allTools),
  tools: [listAgents, ...skillTools(allTools)],
});
