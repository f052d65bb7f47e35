import { z } from "zod";

export const Finding = z.object({
  part: z.enum(["model", "credits", "database", "sandbox", "services", "manifests"]),
  state: z.enum(["ok", "warning", "failing"]),
  message: z.string(),
  fix: z.string().optional().describe("Given whenever the state is not ok"),
  service: z.string().optional().describe("The service that was checked"),
  balance: z.number().optional().describe("The team's credits, unless it uses its own model key"),
});
export type Finding = z.infer<typeof Finding>;

export const Checkup = z
  .object({ ok: z.boolean().describe("Nothing is failing"), checks: z.array(Finding) })
  .meta({ id: "Checkup" });
export type Checkup = z.infer<typeof Checkup>;
