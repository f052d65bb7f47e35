import { pick } from "es-toolkit";
import { z } from "zod";
import { topLevelAgents } from "../../../core/engine/agents.ts";
import { defineTool } from "../../../core/engine/tool.ts";

export const listAgents = defineTool({
  name: "list_agents",
  description: "List the agents that the user can talk to.",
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
