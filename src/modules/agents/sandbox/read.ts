import { uniq } from "es-toolkit";
import { z } from "zod";
import { DEFAULT_AGENT } from "../../../shared/agents.ts";
import { AgentId, Manifest, Names, SkillHeader, splitFrontMatter } from "../../../shared/manifests.ts";
import { type PackageFiles, SKILL_FILE } from "../../../shared/package-files.ts";
import { byteLength, plural } from "../../../shared/text.ts";
import { AGENT_LIMITS } from "../contract/limits.ts";
import {
  findLayout,
  MANIFEST_FILE,
  PROMPT_FILE,
  sizeProblem,
  skillFolderOf,
} from "../contract/package-layout.ts";
import type {
  KnownNames,
  NewPackage,
  PackageOutcome,
  PackageProblem,
  ReadPackage,
} from "../contract/packages.ts";
import { type Fields, Refusal, readFields } from "./fields.ts";

const PROBLEMS_SHOWN = 20;
const NO_VERSION = "0.0.0";

type Contents = Omit<ReadPackage, "files" | "leftOut">;

const AgentManifest = Manifest.extend({ id: AgentId.optional() });

/** The SKILL.md format has no rule for versions, so an unusable one is ignored. */
const LooseVersion = z
  .union([z.string(), z.number().transform(String)])
  .pipe(z.string().regex(/^[\w.+-]{1,40}$/))
  .optional()
  .catch(undefined);

const SkillFields = SkillHeader.extend({
  agents: Names,
  version: LooseVersion,
  metadata: z.object({ version: LooseVersion }).optional().catch(undefined),
});

function refuseAny(problems: PackageProblem[]): void {
  if (problems.length > 0) throw new Refusal(problems);
}

function unknownNames<Field extends string>(
  { value, problemAt }: Fields<Partial<Record<NoInfer<Field>, string[]>>>,
  field: Field,
  kind: string,
  known: string[],
): PackageProblem[] {
  const advice =
    kind === "tool"
      ? 'The Agents page and "signalbox agent tools" list them.'
      : `The ${kind}s are: ${known.join(", ")}.`;
  return (value[field] ?? []).flatMap((name, index) =>
    known.includes(name) ? [] : problemAt([field, index], `There is no ${kind} "${name}". ${advice}`),
  );
}

/** Agents and standalone skills share one namespace, so that a name is enough to show or remove either. */
function whyTaken(name: string, kind: Contents["kind"], { builtIn, installed }: KnownNames): string[] {
  if (builtIn.agents.includes(name) || builtIn.skills.includes(name))
    return [`"${name}" is built in and cannot be replaced. Choose another name.`];
  const others = kind === "agent" ? installed.skills : installed.agents;
  const other = kind === "agent" ? "skill" : "agent";
  return others.includes(name) ? [`An installed ${other} is named "${name}". Choose another name.`] : [];
}

function readSkill(file: string, text: string, known: KnownNames): Fields<z.infer<typeof SkillFields>> {
  const parts = splitFrontMatter(text);
  if (!parts) {
    const message = "Start with front matter: a line of ---, the name and description, and --- again.";
    throw new Refusal([{ file, line: 1, message }]);
  }
  const fields = readFields(file, parts.header, SkillFields);
  refuseAny([
    ...unknownNames(fields, "tools", "tool", known.tools),
    ...(parts.body ? [] : [{ file, message: "There are no instructions after the front matter." }]),
  ]);
  return fields;
}

function readStandaloneSkill(files: PackageFiles, known: KnownNames): Contents {
  const fields = readSkill(SKILL_FILE, files[SKILL_FILE] ?? "", known);
  const { name, description, tools, agents, version, metadata } = fields.value;
  refuseAny([
    ...whyTaken(name, "skill", known).map((message) => fields.problemAt(["name"], message)),
    ...unknownNames(fields, "agents", "agent", [...known.builtIn.agents, ...known.installed.agents]),
  ]);
  return {
    kind: "skill",
    name,
    description,
    version: version ?? metadata?.version ?? NO_VERSION,
    agent: undefined,
    skills: [{ name, description, tools, path: SKILL_FILE }],
    givenTo: agents.length > 0 ? uniq(agents) : [DEFAULT_AGENT],
  };
}

function readOwnSkills(files: PackageFiles, known: KnownNames): Contents["skills"] {
  const skills: Contents["skills"] = [];
  for (const [path, text] of Object.entries(files)) {
    if (path !== `${skillFolderOf(path)}${SKILL_FILE}` && path !== SKILL_FILE) continue;
    const { value, problemAt } = readSkill(path, text, known);
    const { name, description, tools } = value;
    if ([...known.builtIn.skills, ...skills.map((skill) => skill.name)].includes(name))
      throw new Refusal([problemAt(["name"], `There is already a skill "${name}". Choose another name.`)]);
    skills.push({ name, description, tools, path });
  }
  return skills;
}

function promptProblems(prompt: string): PackageProblem[] {
  const file = PROMPT_FILE;
  if (!prompt) return [{ file, message: "It is missing or empty. It holds the agent's instructions." }];
  if (prompt.length <= AGENT_LIMITS.promptChars) return [];
  const limit = plural(AGENT_LIMITS.promptChars, "character");
  return [{ file, message: `It may have ${limit} at most. Move the rest to a skill or a reference.` }];
}

function readAgent(files: PackageFiles, folder: string | undefined, known: KnownNames): Contents {
  const fields = readFields(MANIFEST_FILE, files[MANIFEST_FILE] ?? "", AgentManifest);
  const { id: statedId, ...manifest } = fields.value;
  const id = statedId ?? AgentId.safeParse(folder?.toLowerCase()).data;
  if (!id) {
    const message = "The folder's name cannot be the agent's id. Add one, such as id: my-agent";
    throw new Refusal([fields.problemAt(["id"], message)]);
  }
  const skills = readOwnSkills(files, known);
  const ownSkills = skills.map(({ name }) => name);
  const prompt = files[PROMPT_FILE]?.trim() ?? "";
  const { tools, builtIn, installed } = known;
  refuseAny([
    ...whyTaken(id, "agent", known).map((message) => fields.problemAt(["id"], message)),
    ...unknownNames(fields, "tools", "tool", tools),
    ...unknownNames(fields, "skills", "skill", uniq([...ownSkills, ...builtIn.skills, ...installed.skills])),
    ...unknownNames(fields, "sub_agents", "agent", uniq([...builtIn.agents, ...installed.agents, id])),
    ...unknownNames(fields, "briefings", "briefing", known.briefings),
    ...promptProblems(prompt),
  ]);
  return {
    kind: "agent",
    name: id,
    description: manifest.description,
    version: manifest.version,
    agent: { ...manifest, skills: uniq([...manifest.skills, ...ownSkills]), prompt },
    skills,
    givenTo: [],
  };
}

function read(given: NewPackage, known: KnownNames): ReadPackage {
  const layout = findLayout(Object.keys(given.files));
  if ("problem" in layout) throw new Refusal([{ message: layout.problem }]);
  const files: PackageFiles = {};
  for (const [path, givenPath] of layout.taken) {
    const text = given.files[givenPath] ?? "";
    if (/[\0\ufffd]/.test(text))
      throw new Refusal([{ file: path, message: "It is not UTF-8 text. Save it as UTF-8." }]);
    files[path] = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  }
  const tooLarge = sizeProblem(layout.taken.size, byteLength(Object.values(files).join("")));
  if (tooLarge) throw new Refusal([{ message: tooLarge }]);
  const contents =
    MANIFEST_FILE in files
      ? readAgent(files, layout.folder ?? given.folder, known)
      : readStandaloneSkill(files, known);
  return { ...contents, files, leftOut: layout.leftOut };
}

export function readPackage(given: NewPackage, known: KnownNames): PackageOutcome {
  try {
    return { read: read(given, known) };
  } catch (error) {
    if (error instanceof Refusal) return { problems: error.problems.slice(0, PROBLEMS_SHOWN) };
    throw error;
  }
}
