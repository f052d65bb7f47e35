import { z } from "zod";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import { cutFields } from "../../shared/cut-answers.ts";
import { ApiError } from "../../shared/errors.ts";
import { textOf } from "../../shared/messages.ts";
import { skillsOf } from "./agents.ts";
import { readReference, readSkill } from "./package-text.ts";
import { readResult } from "./read-result.ts";
import { defineTool, type Tool } from "./tool.ts";

function noSuch(kind: string, name: string, known: string[]): ApiError {
  return new ApiError(
    "not_found",
    `You have no ${kind} "${name}". Yours are: ${known.join(", ") || "none"}.`,
  );
}

export const loadSkill = defineTool({
  name: "load_skill",
  description: "Get a skill's instructions and tools.",
  schema: z.object({ name: z.string() }),
  effect: "read",
  returnsOwnText: true,
  async run({ name }, context) {
    const skills = skillsOf(context.catalog, context.agent);
    const skill = skills.find((candidate) => candidate.name === name);
    if (!skill)
      throw noSuch(
        "skill",
        name,
        skills.map((each) => each.name),
      );
    const { instructions, file } = skill;
    const tools = skill.tools.filter((tool) => context.toolkit.tools.get(tool)?.isOffered?.(context) ?? true);
    return { ...(file ? await readSkill(context, file) : { instructions }), tools };
  },
});

export const askAgent = defineTool({
  name: "ask_agent",
  description: "Hand a task to another agent, which sees nothing of this conversation.",
  schema: z.object({
    agent: z.string(),
    task: z.string().trim().min(1).describe("With every fact it needs"),
  }),
  effect: "read",
  returnsOwnText: true,
  async run({ agent: id, task }, { catalog, agent, helpers, delegate, isDirect, conversation }) {
    const helper = (isDirect ? catalog.agents : helpers()).find((candidate) => candidate.id === id);
    if (!helper)
      throw noSuch(
        "specialist",
        id,
        helpers().map((each) => each.id),
      );
    // A model writes a self-contained task. A person ("chart that") does not, and core takes over midway, so those
    // get a recap.
    const recap = isDirect || id === DEFAULT_AGENT ? conversation.recap() : "";
    const last = await delegate(
      helper,
      recap ? `The conversation with ${agent.id} so far:\n${recap}\n\nYour task:\n${task}` : task,
    );
    return { agent: id, ...cutFields(last), answer: textOf(last?.content ?? "") };
  },
});

export const builtinTools: Tool[] = [loadSkill, askAgent, readResult, readReference];
