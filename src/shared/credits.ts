import { z } from "zod";
import { Timestamp } from "./common.ts";
import { LIMITS } from "./limits.ts";

// Credits are counted in whole millionths, called micros, and shown as decimal numbers.

const MICROS = 1_000_000;

export const toMicros = (credits: number): number => Math.round(credits * MICROS);

export const toCredits = (micros: number): number => micros / MICROS;

export const CreditChange = z
  .number()
  .min(-LIMITS.credits)
  .max(LIMITS.credits)
  .refine((credits) => toCredits(toMicros(credits)) === credits, "Use six decimal places at most");

export const CreditAmount = CreditChange.min(0);

export const MonthlyCap = CreditAmount.nullable().describe("Credits a calendar month (UTC); null for no cap");

export const Balance = z
  .object({
    balance: z.number(),
    held: z.number().describe("The part of the balance that is set aside for model calls under way"),
  })
  .meta({ id: "Balance" });
export type Balance = z.infer<typeof Balance>;

export const Grant = z
  .object({ id: z.string(), timestamp: Timestamp, amount: z.number(), reason: z.string().nullable() })
  .meta({ id: "Grant" });
export type Grant = z.infer<typeof Grant>;

export const Period = z.object({
  since: z.coerce.date<string>().min(new Date(0)).max(new Date("9999")).optional(),
  until: z.coerce.date<string>().min(new Date(0)).max(new Date("9999")).optional().describe("Not included"),
});
export type Period = z.infer<typeof Period>;

export const QuotaName = z.enum(["web_searches", "sandbox_runs", "sql_queries"]);
export type QuotaName = z.infer<typeof QuotaName>;

export const Quota = z.object({ name: QuotaName, used: z.number(), limit: z.number() }).meta({ id: "Quota" });
export type Quota = z.infer<typeof Quota>;
