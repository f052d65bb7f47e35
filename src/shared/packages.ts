import { z } from "zod";
import { Label, Timestamp } from "./common.ts";

const Path = Label.regex(/^[^/\\][^\\]*$/, "Expected a relative path, with / between its parts");

export const PackageTexts = z.record(Path, z.string()).describe("Each file's text, by its path");

export const PackageSource = z
  .enum(["managed", "user"])
  .describe("Installed from elsewhere, or written in the app");

export const PackageSummary = z
  .object({
    name: z.string().describe("The agent's id, or the skill's name"),
    kind: z.enum(["agent", "skill"]),
    description: z.string(),
    version: z.string(),
    source: PackageSource,
    origin: z.string().nullable(),
    tools: z.array(z.string()).describe("Its own, and those of its skills"),
    updated_at: Timestamp,
  })
  .meta({ id: "PackageSummary" });
export type PackageSummary = z.infer<typeof PackageSummary>;

export const Package = PackageSummary.extend({ files: PackageTexts }).meta({ id: "Package" });
export type Package = z.infer<typeof Package>;
