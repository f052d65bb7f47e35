import { z } from "zod";
import { Label, Timestamp } from "../../../shared/common.ts";
import { Cell } from "../../../shared/tables.ts";
import { Sql } from "../../data/contract/data.ts";
import { NETWORK_LIMITS } from "./limits.ts";

export const ProfileName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "Expected letters, digits, _ and -");

const Severity = z.enum(["critical", "warning", "info"]);

export const Check = z.strictObject({
  name: Label,
  severity: z.string().toLowerCase().pipe(Severity).meta({ enum: Severity.options }),
  sql: Sql.describe("Returns a row for each fault, and none when all is well"),
  devices_sql: Sql.optional().describe(
    "The hostnames that must have collected output for this check. By default, every active device",
  ),
});
export type Check = z.infer<typeof Check>;

export const ProfileDefinition = z.strictObject({
  description: z.string().trim().max(500).default(""),
  max_age_hours: z.number().positive().max(100_000).default(168).describe("Older data is stale"),
  checks: z
    .array(Check)
    .min(1)
    .max(NETWORK_LIMITS.checksPerProfile)
    .refine(
      (checks) => new Set(checks.map(({ name }) => name)).size === checks.length,
      "Two checks have one name",
    ),
});
export type ProfileDefinition = z.infer<typeof ProfileDefinition>;

export const Profile = z
  .object({ name: z.string(), builtin: z.boolean(), ...ProfileDefinition.shape })
  .meta({ id: "HealthProfile" });
export type Profile = z.infer<typeof Profile>;

/** The worst first. A profile's verdict is the worst of its checks'. */
export const Verdict = z.enum(["failing", "error", "no_data", "stale", "healthy"]);
export type Verdict = z.infer<typeof Verdict>;

export const Gap = z.object({ kind: Verdict.extract(["no_data", "stale"]), message: z.string() });
export type Gap = z.infer<typeof Gap>;

export const CheckResult = z.object({
  name: z.string(),
  severity: Severity,
  sql: z.string(),
  verdict: Verdict,
  columns: z.array(z.string()),
  rows: z.array(z.array(Cell)).describe("The first faults"),
  complete: z.boolean(),
  gaps: z.array(Gap).describe("What the check could not see. A failing check can have these too"),
  error: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

export const HealthReport = z
  .object({
    profile: z.string(),
    verdict: Verdict,
    ran_at: Timestamp,
    sample: z.boolean().describe("The checks read the made-up sample lab"),
    collected: z
      .object({ from: Timestamp, to: Timestamp })
      .nullable()
      .describe("When the oldest and the newest of the data were collected, if it is dated"),
    checks: z.array(CheckResult),
    markdown: z.string(),
  })
  .meta({ id: "HealthReport" });
export type HealthReport = z.infer<typeof HealthReport>;
