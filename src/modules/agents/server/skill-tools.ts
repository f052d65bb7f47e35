import { z } from "zod";
import { defineTool, type Tool, type ToolContext } from "../../../core/engine/tool.ts";
import { DEFAULT_AGENT } from "../../../shared/agents.ts";
import { ApiError } from "../../../shared/errors.ts";
import { AgentId } from "../../../shared/manifests.ts";
import { SKILL_FILE } from "../../../shared/package-files.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { NewPackage } from "../contract/packages.ts";
import { type Destination, installPackage, planInstall } from "./install.ts";

// The tool of the write-skill skill.

/** As much as a person can be asked to read before approving. */
const INSTRUCTION_CHARS = 10_000;

const NewSkill = z.object({
  name: AgentId.describe("Such as weekly-capacity-report"),
  description: z.string().trim().min(1).max(300).describe("What it does and when to use it, in one sentence"),
  instructions: z.string().trim().min(1).max(INSTRUCTION_CHARS).describe("Markdown, with no front matter"),
  tools: z.array(z.string()).default([]).describe("The tools that the steps call"),
  agents: z.array(z.string()).min(1).default([DEFAULT_AGENT]).describe("The agents that get it"),
});

function skillFile({ instructions, ...header }: z.infer<typeof NewSkill>): string {
  const fields = Object.entries(header).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return ["---", ...fields, "---", "", instructions, ""].join("\n");
}

const asPackage = (text: string): NewPackage => ({ source: "user", files: { [SKILL_FILE]: text } });

const into = (context: ToolContext): Destination => ({
  workspace: context,
  catalog: context.catalog,
  toolkit: context.toolkit,
});

const saveSkill = defineTool({
  name: "save_skill",
  description: "Save a skill for the whole team, or replace the one of its name. An admin approves its text.",
  schema: NewSkill,
  effect: "teach",
  async approvalReason(skill, context) {
    // The role may have been lowered while the approval waited.
    const { role } = await context.permissions();
    if (!role || !hasRole(role, "admin"))
      throw new ApiError(
        "forbidden",
        "Only an admin can save a skill. Show the user its text, to pass on to one.",
        { reason: "needs_role" },
      );
    const text = skillFile(skill);
    const { replaces } = await planInstall(into(context), asPackage(text));
    const action = replaces
      ? `Replace the ${replaces.source} skill "${skill.name}", and all its files,`
      : "Add this skill";
    return `${action} for everyone in the team:\n\n${text}`;
  },
  async run(skill, context) {
    const { name } = await installPackage(into(context), asPackage(skillFile(skill)));
    return {
      name,
      agents: skill.agents,
      note: "It works from the next message on. The Agents page edits it.",
    };
  },
});

export const skillTools: Tool[] = [saveSkill];
