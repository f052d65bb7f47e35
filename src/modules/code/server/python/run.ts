// Runs Python with the team's packages, and reads only those that the code imports.

import type { TenantDatabase } from "../../../../core/platform/database.ts";
import type { CodeOutcome, Job } from "../../contract/code.ts";
import type { PythonPackage } from "../../contract/python.ts";
import { type CodeCaller, runCode } from "../code-worker.ts";
import { readArchives, readEnvironment, withDependencies } from "./store.ts";

/** What a run knows of a package without a query. */
export type PackageSummary = Pick<PythonPackage, "name" | "modules" | "requested">;

const IMPORT = /(?:^|;)[ \t]{0,80}(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

export const summarizePackages = async (db: TenantDatabase): Promise<PackageSummary[]> =>
  (await readEnvironment(db)).packages.map(({ name, modules, requested }) => ({ name, modules, requested }));

/** Such as `jinja2, pyyaml (import yaml)`. Dependencies are left out, since this is sent with every request. */
export const describePackages = (packages: PackageSummary[]): string =>
  packages
    .filter(({ requested }) => requested)
    .map(({ name, modules }) => {
      const shown = modules.filter((module) => !module.startsWith("_")).slice(0, 3);
      return shown.length === 0 || shown.includes(name) ? name : `${name} (import ${shown.join(", ")})`;
    })
    .join(", ");

/** Only a guess, which saves most runs a second start. */
function seemsToImport(code: string, packages: PackageSummary[]): string[] {
  const imported = new Set(
    Array.from(code.matchAll(IMPORT), ([, from, list = ""]) => (from ?? list).split(","))
      .flat()
      .map((each) => /\w+/.exec(each)?.[0]),
  );
  return packages.filter(({ modules }) => modules.some((each) => imported.has(each))).map(({ name }) => name);
}

async function runWith(context: CodeCaller, job: Job, known: PackageSummary[], names: string[]) {
  const installed = names.length > 0 ? (await readEnvironment(context.db)).packages : undefined;
  const mounted = withDependencies(installed ?? [], names);
  const archives = await Promise.all(mounted.map((each) => readArchives(context, each)));
  const packages = (installed ?? known).map(({ name, modules }) => ({
    name,
    modules,
    isMounted: mounted.some((each) => each.name === name),
  }));
  return runCode(context, "python", { ...job, packages, archives: archives.flat() });
}

/** Code that reaches for a package that it was not sent starts again with it, and after a second time with all. */
export async function runPython(
  context: CodeCaller,
  job: Job,
  known: PackageSummary[],
): Promise<CodeOutcome> {
  const guessed = seemsToImport(job.code, known);
  const first = await runWith(context, job, known, guessed);
  if (!first.needs) return first;
  const second = await runWith(context, job, known, [...guessed, ...first.needs]);
  if (!second.needs) return second;
  return runWith(context, job, known, [...known.map(({ name }) => name), ...second.needs]);
}
