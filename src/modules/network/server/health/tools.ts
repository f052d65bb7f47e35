import { z } from "zod";
import { defineTool, inSequence, type Tool } from "../../../../core/engine/tool.ts";
import { plural } from "../../../../shared/text.ts";
import { saveFile } from "../../../files/server/index.ts";
import { ProfileDefinition, ProfileName } from "../../contract/health-profiles.ts";
import { runProfile } from "./run.ts";
import { deleteProfile, listProfiles, requireProfile, saveProfile } from "./store.ts";

const name = ProfileName;

const list = defineTool({
  name: "list_health_profiles",
  description: "List the health profiles. With a name, give that one's checks and their SQL.",
  schema: z.object({ name: name.optional() }),
  effect: "read",
  async run({ name }, context) {
    if (name) return requireProfile(context, name);
    const rows = (await listProfiles(context)).map((profile) => [
      profile.name,
      profile.description,
      profile.checks.length,
      profile.builtin ? "built in" : "team",
    ]);
    return { columns: ["name", "description", "checks", "origin"], rows, row_count: rows.length };
  },
});

const run = defineTool({
  name: "run_health_profile",
  description:
    "Run a profile's checks. Gives the verdict and a markdown report, which the user can download.",
  schema: z.object({ name }),
  effect: "read",
  async run({ name }, context) {
    const { verdict, ran_at, markdown } = await runProfile(context, await requireProfile(context, name));
    const report = { kind: "export", folder: "reports", name: `${name}-${ran_at.slice(0, 10)}.md` } as const;
    const file = await saveFile(context, { ...report, bytes: markdown });
    return { verdict, file, report: markdown };
  },
});

const save = defineTool({
  name: "save_health_profile",
  description: "Save a profile for the whole team, in place of any of that name. Wrong SQL is refused.",
  schema: ProfileDefinition.extend({ name }),
  effect: "teach",
  async approvalReason({ name }, context) {
    const old = (await listProfiles(context)).find((profile) => profile.name === name && !profile.builtin);
    if (old) return `Replace the health profile ${name} and its ${plural(old.checks.length, "check")}.`;
    return context.isDirect ? undefined : `Save the health profile ${name} for the whole team.`;
  },
  run: async ({ name, ...definition }, context) => ({
    saved: (await saveProfile(context, name, definition)).name,
  }),
});

const remove = defineTool({
  name: "delete_health_profile",
  description: "Delete one of the team's profiles, for good.",
  schema: z.object({ name }),
  effect: "write",
  approvalReason: async ({ name }, context) =>
    `Delete the health profile ${(await requireProfile(context, name)).name}. This cannot be undone.`,
  async run({ name }, context) {
    await deleteProfile(context, name);
    return { deleted: name };
  },
});

export const tools: Tool[] = inSequence([list, run, save, remove]);
