import { z } from "zod";
import { plural } from "../../../shared/text.ts";

export const TableUsage = z
  .object({
    boards: z.array(z.object({ id: z.string(), title: z.string() })),
    private_boards: z.number().describe("How many more there are, whose titles are their owners' alone"),
  })
  .meta({ id: "TableUsage", description: "The boards whose widgets, filters or links query a table" });
export type TableUsage = z.infer<typeof TableUsage>;

/** A sentence to add to a message about the table, with the space before it. Empty if no board uses it. */
export function usageText(usage: TableUsage | undefined): string {
  const names = usage?.boards.map(({ title }) => `"${title}"`) ?? [];
  if (usage?.private_boards) names.push(plural(usage.private_boards, "private board"));
  return names.length > 0 ? ` Boards that use it: ${names.join(", ")}.` : "";
}
