// Adds packages: resolves them, checks each wheel, tries it in the sandbox, and only then stores anything.

import { attempt } from "es-toolkit";
import { z } from "zod";
import { storableText } from "../../../../core/platform/database.ts";
import { newId, now } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { clip } from "../../../../shared/text.ts";
import type { CodeFile, CodeOutcome, WheelVerdict } from "../../contract/code.ts";
import { pack, WORK_FOLDER } from "../../contract/code.ts";
import type { CheckedWheel, InstalledPackage, PythonChange } from "../../contract/python.ts";
import { badWheel, extensionModuleOf, nativeCodeError, requireHash } from "../../contract/wheel.ts";
import type { PackageIndex } from "../../shared/package-index.ts";
import { labelOf, resolve } from "../../shared/resolve.ts";
import { askCodeWorker, runCode } from "../code-worker.ts";
import { type Archives, readArchives, readEnvironment, saveEnvironment, withDependencies } from "./store.ts";

const OUTPUT = "output";
const ERROR_CHARS = 300;

const Trial = z.object({ error: z.string().nullable(), unproven: z.array(z.string()) });

export interface Addition {
  /** If there are none, each wheel is wanted for itself. */
  requirements: string[];
  wheels: CodeFile[];
  /** If there are any, each wheel must have one, as must each requirement that comes from the index. */
  hashes: string[];
  index?: PackageIndex;
}

async function checkWheel(workspace: Workspace, wheel: CodeFile): Promise<CheckedWheel> {
  const reply = await askCodeWorker(workspace, "/check/wheel", pack({ code: "", files: [wheel] }));
  const verdict = await reply.json<WheelVerdict>();
  if ("refusal" in verdict) throw new ApiError(verdict.refusal.code, verdict.refusal.message);
  return verdict;
}

/** Calls a function of `_install.py`. A package that runs into a limit has failed, like any other. */
async function runStep(workspace: Workspace, step: string, args: string[][], archives: Archives) {
  const list = [...args, `${WORK_FOLDER}/${OUTPUT}`].map((each) => JSON.stringify(each)).join(", ");
  const job = { code: `import _install; _install.${step}(${list})`, files: [], archives };
  const { failure, stdout, files } = await runCode(workspace, "python", job).catch((error): CodeOutcome => {
    if (!isApiError(error) || error.code !== "query_stopped") throw error;
    return { failure: error.message, stdout: "", stderr: "", files: [] };
  });
  return { failure, stdout, output: files.find(({ name }) => name === OUTPUT)?.bytes };
}

/** The root of `owner` within which `other` has a file, if there is one. */
function intrusion(owner: InstalledPackage, other: InstalledPackage): string | undefined {
  const owned = new Set(owner.roots);
  return [...other.roots, ...other.dataFolders]
    .flatMap((name) => name.split(".").map((_, at, parts) => parts.slice(0, at + 1).join(".")))
    .find((name) => owned.has(name));
}

function requireOwnModules(added: InstalledPackage, all: InstalledPackage[]): void {
  for (const other of all.filter(({ id }) => id !== added.id)) {
    const shared = intrusion(other, added) ?? intrusion(added, other);
    if (shared) throw badWheel(added.filename, `${labelOf(other)} has files in the module ${shared} too`);
  }
}

async function precompile(
  workspace: Workspace,
  added: InstalledPackage,
  wheel: Uint8Array,
): Promise<Archives> {
  const { stdout, output } = await runStep(workspace, "precompile", [added.modules, added.roots], [wheel]);
  if (stdout)
    throw badWheel(added.filename, `its module ${stdout.trim()} would shadow the standard library's`);
  return output ? [wheel, output] : [wheel];
}

/** Refuses a package that needs its native code. For a pure one, a failed import is only a warning, which it gives. */
async function tryOut(
  workspace: Workspace,
  added: InstalledPackage,
  all: InstalledPackage[],
  archives: Archives,
): Promise<string | undefined> {
  const extensions = added.native.flatMap((path) => extensionModuleOf(path) ?? []);
  const { failure, output } = await runStep(workspace, "try_out", [added.roots, extensions], archives);
  const trial = attempt(() => Trial.parse(JSON.parse(new TextDecoder().decode(output))))[1];
  const problem = trial ? trial.error : (failure ?? "It gave no result.");
  const error = problem && storableText(clip(problem.trim().replace(/\s+/g, " "), ERROR_CHARS));
  if (added.native.length === 0) return error ? `Importing it fails: ${error}` : undefined;
  if (!error && trial?.unproven.length === 0) return undefined;

  const user = added.requested ? undefined : all.find(({ needs }) => needs.includes(added.name));
  throw nativeCodeError(
    user ? `${labelOf(added)}, which ${user.name} needs,` : labelOf(added),
    added.native,
    error
      ? `Without that code, importing it fails: ${error}`
      : `It showed no pure-Python fallback for ${clip(String(trial?.unproven[0]), ERROR_CHARS)}.`,
  );
}

export async function addPackages(workspace: Workspace, addition: Addition): Promise<PythonChange> {
  const { requirements, hashes, index } = addition;
  const wheels = new Map<string, Uint8Array>();
  async function read(name: string, bytes: Uint8Array): Promise<CheckedWheel> {
    const checked = await checkWheel(workspace, { name, bytes });
    wheels.set(checked.sha256, bytes);
    return checked;
  }

  const given: CheckedWheel[] = [];
  for (const { name, bytes } of addition.wheels) given.push(await read(name, bytes));
  for (const wheel of given) requireHash(wheel, hashes);
  const before = await readEnvironment(workspace.db);
  const choices = await resolve<CheckedWheel>({
    requirements: requirements.length > 0 ? requirements : given.map(({ name }) => name),
    hashes: index ? hashes : [],
    installed: before.packages,
    given,
    index: index && { ...index, read },
  });
  const all = choices.map(({ release, ...relations }): InstalledPackage => {
    const kept = before.packages.find(({ sha256 }) => sha256 === release.sha256);
    return { ...(kept ?? { ...release, id: newId(), added_at: now() }), ...relations };
  });

  const added = all.filter(({ id }) => !before.packages.some((each) => each.id === id));
  for (const each of added) requireOwnModules(each, all);
  const archives = new Map<string, Archives>();
  for (const each of added) {
    await workspace.spendQuota("sandbox_runs");
    archives.set(each.id, await precompile(workspace, each, wheels.get(each.sha256) as Uint8Array));
  }
  // Dependencies come last in the set, and are tried first, so that a refusal names the package at fault.
  for (const each of added.filter(({ requested, native }) => requested || native.length > 0).reverse()) {
    const needed = withDependencies(all, [each.name]).map(
      async (other) => archives.get(other.id) ?? readArchives(workspace, other),
    );
    const warning = await tryOut(workspace, each, all, (await Promise.all(needed)).flat());
    if (warning) each.warning = warning;
  }
  return saveEnvironment(workspace, before, all, archives);
}
