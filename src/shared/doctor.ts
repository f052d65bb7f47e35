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

/** How the model did when it was asked to call a tool. */
export interface ModelTrial {
  /** `untried` is for want of credits or of the right to spend them. */
  outcome: "called" | "no_call" | "failed" | "untried";
  message: string;
}

export interface ModelProbe extends ModelTrial {
  isOwnKey: boolean;
  /** Set when the context window leaves the agents little room. */
  smallWindow?: { message: string; fix: string };
}
