import { pick, uniq } from "es-toolkit";
import { type Catalog, skillsOf } from "../../../core/engine/agents.ts";
import { askAgent, loadSkill } from "../../../core/engine/builtin-tools.ts";
import { readReference } from "../../../core/engine/package-text.ts";
import type { Tools } from "../../../core/engine/tool.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { Member } from "../../../core/tenants/member.ts";
import { ApiError } from "../../../shared/errors.ts";
import { isReference } from "../../../shared/package-files.ts";
import type { PackageSummary } from "../../../shared/packages.ts";
import { describeProblem, skillFolderOf } from "../contract/package-layout.ts";
import type {
  InstallPlan,
  KnownNames,
  NewPackage,
  PackageCheck,
  PackageOutcome,
  ReadPackage,
  ToolSummary,
} from "../contract/packages.ts";

/** The tenant that a package is for, and what it has to build on. */
export type Destination = Pick<Member, "workspace" | "catalog" | "toolkit">;

/**
 * An agent gets these automatically with its skills, sub-agents and references. Listing them as tools would bypass
 * those limits.
 */
const IMPLIED_TOOLS = [askAgent, loadSkill, readReference];

export const nameableTools = (tools: Tools): ToolSummary[] =>
  [...tools.values()]
    .filter((tool) => !IMPLIED_TOOLS.includes(tool))
    .map(
      ({ name, description, effect, external }): ToolSummary => ({
        name,
        description,
        effect: external ? "external" : effect,
      }),
    )
    .sort((a, b) => a.name.localeCompare(b.name));

function knownNames({ catalog: { agents, skills }, toolkit }: Destination): KnownNames {
  const namesOf = (isBuiltIn: boolean): KnownNames["builtIn"] => ({
    agents: agents.filter(({ source }) => (source === "builtin") === isBuiltIn).map(({ id }) => id),
    skills: skills.filter(({ file, owner }) => !owner && !file === isBuiltIn).map(({ name }) => name),
  });
  return {
    tools: nameableTools(toolkit.tools).map(({ name }) => name),
    briefings: [...toolkit.briefings.keys()],
    builtIn: namesOf(true),
    installed: namesOf(false),
  };
}

const readPackage = (to: Destination, given: NewPackage): Promise<PackageOutcome> =>
  inSandbox(to.workspace, "the package", () => to.workspace.sandbox.readPackage(given, knownNames(to)));

async function requireValid(to: Destination, given: NewPackage): Promise<ReadPackage> {
  const outcome = await readPackage(to, given);
  if ("read" in outcome) return outcome.read;
  throw new ApiError("invalid_request", outcome.problems.map(describeProblem).join("\n"));
}

function additionsOf({ name, agent, skills, givenTo, files }: ReadPackage, given: NewPackage): Catalog {
  const references = Object.keys(files)
    .filter((path) => isReference(path) && !skillFolderOf(path))
    .map((path) => `${name}/${path}`);
  return {
    agents: agent ? [{ ...agent, ...pick(given, ["source", "origin"]), id: name, references }] : [],
    skills: skills.map(({ path, ...header }) => ({
      ...header,
      file: { name, path },
      ...(agent ? { owner: name } : { givenTo }),
    })),
  };
}

/** Every tool that the package offers to a model, including those of the skills that it names. */
function toolsAskedFor(catalog: Catalog, { agents: [agent], skills }: Catalog): string[] {
  if (!agent) return uniq(skills.flatMap(({ tools }) => tools));
  const others = catalog.skills.filter(({ owner }) => !owner);
  const itsSkills = skillsOf({ agents: [], skills: [...others, ...skills] }, agent);
  return uniq([agent, ...itsSkills].flatMap(({ tools }) => tools));
}

async function planFor(to: Destination, read: ReadPackage, given: NewPackage): Promise<InstallPlan> {
  const asked = toolsAskedFor(to.catalog, additionsOf(read, given));
  const replaces = (await to.workspace.packages.list()).find(({ name }) => name === read.name) ?? null;
  return {
    ...pick(read, ["name", "kind", "description", "version"]),
    replaces,
    tools: nameableTools(to.toolkit.tools)
      .filter(({ name }) => asked.includes(name))
      .map((tool) => ({ ...tool, new: replaces !== null && !replaces.tools.includes(tool.name) })),
    sub_agents: read.agent?.sub_agents ?? [],
    given_to: read.givenTo,
    left_out: read.leftOut,
  };
}

/** What installing would do, or what is wrong with the package. */
export async function checkPackage(to: Destination, given: NewPackage): Promise<PackageCheck> {
  const outcome = await readPackage(to, given);
  if ("problems" in outcome) return { problems: outcome.problems, plan: null };
  return { problems: [], plan: await planFor(to, outcome.read, given) };
}

export const planInstall = async (to: Destination, given: NewPackage): Promise<InstallPlan> =>
  planFor(to, await requireValid(to, given), given);

export async function installPackage(to: Destination, given: NewPackage): Promise<PackageSummary> {
  const read = await requireValid(to, given);
  const adds = additionsOf(read, given);
  const fields = pick(read, ["name", "kind", "description", "version", "files"]);
  const tools = toolsAskedFor(to.catalog, adds);
  return to.workspace.packages.save(
    { ...fields, tools, source: given.source, origin: given.origin ?? null },
    adds,
    given.updated_at,
  );
}
