import { z } from "zod";

export const Finding = z.object({
  part: z.enum(["model", "credits", "database", "sandbox", "services", "manifests"]),
  state: z.enum(["ok", "warning", "failing"]),
  message: z.string(),
  fix: z.string().optional().describe("Given whenever the state is not ok"),
});
export type Finding = z.infer<typeof Finding>;

export const Checkup = z
  .object({ ok: z.boolean().describe("Nothing is failing"), checks: z.array(Finding) })
  .meta({ id: "Checkup" });
export type Checkup = z.infer<typeof Checkup>;
