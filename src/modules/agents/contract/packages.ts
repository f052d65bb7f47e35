import { z } from "zod";
import { Effect } from "../../../shared/approvals.ts";
import { Label, Timestamp } from "../../../shared/common.ts";
import type { Manifest, SkillHeader } from "../../../shared/manifests.ts";
import type { PackageFiles } from "../../../shared/package-files.ts";
import { PackageSource, PackageSummary, PackageTexts } from "../../../shared/packages.ts";

export const NewPackage = z.object({
  files: PackageTexts,
  folder: Label.optional().describe("The folder's name, which is an agent's id unless its manifest has one"),
  source: PackageSource.default("managed"),
  origin: z.string().max(500).optional().describe("Where it came from, for people to read"),
  updated_at: Timestamp.nullish().describe(
    "That of the package it replaces, or null for none. If it is not, the answer is 409",
  ),
});
export type NewPackage = z.infer<typeof NewPackage>;

export const ToolSummary = z
  .object({
    name: z.string(),
    description: z.string(),
    effect: Effect.describe("The most that a call can do"),
  })
  .meta({ id: "ToolSummary" });
export type ToolSummary = z.infer<typeof ToolSummary>;

export const PackageProblem = z.object({
  file: z.string().optional(),
  line: z.number().optional(),
  field: z.string().optional(),
  message: z.string(),
});
export type PackageProblem = z.infer<typeof PackageProblem>;

export const InstallPlan = PackageSummary.pick({ name: true, kind: true, description: true, version: true })
  .extend({
    replaces: PackageSummary.nullable(),
    tools: z.array(ToolSummary.extend({ new: z.boolean().describe("The version it replaces lacks it") })),
    sub_agents: z.array(z.string()).describe("The agents that it can hand tasks to, with their own tools"),
    given_to: z.array(z.string()).describe("The agents that get a lone skill"),
    left_out: z.array(z.string()).describe("PackageTexts that are not installed, such as scripts"),
  })
  .meta({ id: "InstallPlan" });
export type InstallPlan = z.infer<typeof InstallPlan>;

export const PackageCheck = z.object({ problems: z.array(PackageProblem), plan: InstallPlan.nullable() });
export type PackageCheck = z.infer<typeof PackageCheck>;

/** The existing names, which a package may refer to and may not take for itself. */
export interface KnownNames {
  tools: string[];
  briefings: string[];
  builtIn: { agents: string[]; skills: string[] };
  installed: { agents: string[]; skills: string[] };
}

export interface ReadPackage extends Pick<PackageSummary, "name" | "kind" | "description" | "version"> {
  agent: (Manifest & { prompt: string }) | undefined;
  /** `path` is that of the skill's SKILL.md. */
  skills: (SkillHeader & { path: string })[];
  givenTo: string[];
  files: PackageFiles;
  leftOut: string[];
}

export type PackageOutcome = { read: ReadPackage } | { problems: PackageProblem[] };
