import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "yaml";
import type { z } from "zod";
import { describeIssues } from "../../src/shared/errors.ts";
import {
  type Agent,
  AgentId,
  type Catalog,
  Manifest,
  type Skill,
  SkillHeader,
  splitFrontMatter,
} from "../../src/shared/manifests.ts";

const read = (path: string): string => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trim();

function check<T>(schema: z.ZodType<T>, value: unknown, path: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`${path}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}

function readAgent(manifestPath: string): Agent {
  const folder = dirname(manifestPath);
  return {
    ...check(Manifest, parse(read(manifestPath)), manifestPath),
    id: check(AgentId, basename(folder), folder),
    source: "builtin",
    prompt: read(join(folder, "PROMPT.md")),
  };
}

function readSkill(path: string): Skill {
  const { header = "", body } = splitFrontMatter(read(path)) ?? {};
  return { ...check(SkillHeader, parse(header), path), instructions: body };
}

/** Reads the built-in agents and skills from a folder laid out like `agents/`. */
export function readCatalog(folder: string): Catalog {
  return {
    agents: globSync(`${folder}/*/MANIFEST.yaml`).sort().map(readAgent),
    skills: globSync(`${folder}/skills/*/SKILL.md`).sort().map(readSkill),
  };
}
