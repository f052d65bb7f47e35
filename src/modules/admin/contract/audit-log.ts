import { z } from "zod";
import { RecordQuery, Word } from "../../../shared/audit.ts";

export const AuditVerdict = z
  .object({
    ok: z.boolean(),
    events: z.number().describe("How many events were found intact"),
    head: z.string().describe("The newest event's hash, as kept outside Postgres"),
    problem: z
      .object({
        kind: z.enum(["edited", "removed", "cut_off", "added"]),
        seq: z.number(),
        message: z.string(),
      })
      .optional()
      .describe("The first fault"),
  })
  .meta({ id: "AuditVerdict" });
export type AuditVerdict = z.infer<typeof AuditVerdict>;

export const AuditQuery = RecordQuery.extend({
  event_type: z
    .preprocess((types: string | string[]) => [types].flat(), z.array(Word))
    .optional()
    .describe("May be repeated"),
  failed: z.stringbool().optional().describe("Only failed runs and failed tool calls"),
});
export type AuditQuery = z.infer<typeof AuditQuery>;
