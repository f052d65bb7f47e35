import { z } from "zod";
import { defineTool, type Tool } from "../../../../core/engine/tool.ts";

const COLUMNS = [
  "name",
  "email",
  "email_verified",
  "role",
  "joined_at",
  "monthly_cap",
  "spent_this_month",
  "user_id",
] as const;

const members = defineTool({
  name: "list_members",
  description: "List the team's members with their roles, and say who is asking.",
  schema: z.object({}),
  effect: "read",
  async run(_args, { team, actor }) {
    const rows = (await team.members()).map((member) => COLUMNS.map((column) => member[column]));
    return {
      asker: { user_id: actor.userId, role: actor.role },
      columns: COLUMNS,
      rows,
      row_count: rows.length,
    };
  },
});

export const tools: Tool[] = [members];
