import { z } from "zod";
import { pageOfText } from "../../../core/engine/text-pages.ts";
import { defineTool, type Tool, type ToolContext } from "../../../core/engine/tool.ts";
import { DEFAULT_AGENT } from "../../../shared/agents.ts";
import { Id } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { AgentId } from "../../../shared/manifests.ts";
import { type Message, textOf } from "../../../shared/messages.ts";
import { SKILL_FILE } from "../../../shared/package-files.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { clip } from "../../../shared/text.ts";
import type { NewPackage } from "../contract/packages.ts";
import { type Destination, installPackage, planInstall } from "./install.ts";

// The tools of the write-skill skill.

const MESSAGE_CHARS = 4000;
const RESULT_CHARS = 400;

/** As much as a person can be asked to read before approving. */
const INSTRUCTION_CHARS = 10_000;

const findThreads = defineTool({
  name: "find_threads",
  description: "List the newest conversations that the user may read.",
  schema: z.object({ title: z.string().max(200).optional().describe("Text that the title contains") }),
  effect: "read",
  run: async ({ title }, { threads }) => ({ threads: await threads.search(title || undefined) }),
});

/**
 * A message as text. Results are shortened, because writing a skill needs only what was asked and which calls worked.
 */
function inBrief(message: Message): string {
  const text = textOf(message.content);
  if (message.type === "tool") return `result of ${message.name}: ${clip(text, RESULT_CHARS)}`;
  const calls = message.type === "ai" ? message.tool_calls : [];
  return [
    ...(text ? [`${message.type === "ai" ? "agent" : "user"}: ${clip(text, MESSAGE_CHARS)}`] : []),
    ...calls.map(({ name, args }) => `call ${name} ${clip(JSON.stringify(args), MESSAGE_CHARS)}`),
  ].join("\n");
}

const readThread = defineTool({
  name: "read_thread",
  description: "Read a conversation: what was said, each tool call, and the start of its result.",
  schema: z.object({
    thread_id: z.string().optional().describe("Leave out for the user's present conversation"),
    offset: z.number().int().min(0).default(0),
  }),
  effect: "read",
  async run({ thread_id, offset }, { threads }) {
    const id = Id.safeParse(thread_id).data;
    if (thread_id && !id)
      throw new ApiError("invalid_request", "That is no thread_id. find_threads gives them.");
    return pageOfText((await threads.messages(id)).map(inBrief).join("\n"), offset);
  },
});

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

export const skillTools: Tool[] = [findThreads, readThread, saveSkill];
