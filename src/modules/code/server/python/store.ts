import { eq } from "drizzle-orm";
import { differenceBy, isEqual, pick } from "es-toolkit";
import type { TenantDatabase } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError, notFound } from "../../../../shared/errors.ts";
import { type InstalledPackage, type PythonChange, PythonPackage } from "../../contract/python.ts";
import { normalizeName } from "../../contract/wheel.ts";
import { pythonEnvironments as table } from "./postgres-schema.ts";

export interface Environment {
  /** Absent if the team has never had a package. */
  version?: string;
  packages: InstalledPackage[];
}

/** A package's wheel, and then its bytecode if it has any. */
export type Archives = Uint8Array[];

const pathsOf = ({ id, filename }: InstalledPackage): string[] =>
  [filename, "bytecode.zip"].map((name) => `python/${id}/${name}`);

export const publicFields = (installed: InstalledPackage): PythonPackage => PythonPackage.parse(installed);

const changedMeanwhile = (): ApiError =>
  new ApiError("conflict", "The team's Python packages were changed meanwhile. Try again.", {
    reason: "changed_meanwhile",
  });

export async function readEnvironment(db: TenantDatabase): Promise<Environment> {
  const [row] = await db.pg.select().from(table).where(db.own(table));
  return row ?? { packages: [] };
}

export async function readArchives({ files }: Workspace, installed: InstalledPackage): Promise<Archives> {
  const objects = await Promise.all(pathsOf(installed).map((path) => files.get(path)));
  if (!objects[0]) throw changedMeanwhile();
  return Promise.all(objects.flatMap((object) => object?.bytes() ?? []));
}

/** These packages, all that they need, and those that share a namespace package with any of them. */
export function withDependencies(
  packages: InstalledPackage[],
  names: string[],
  { withNamespaces = true } = {},
): InstalledPackage[] {
  const found = new Set(packages.filter(({ name }) => names.includes(name)));
  for (const { needs, modules } of found) {
    const isSibling = (other: InstalledPackage): boolean =>
      withNamespaces && other.modules.some((module) => modules.includes(module));
    for (const other of packages) if (needs.includes(other.name) || isSibling(other)) found.add(other);
  }
  return [...found];
}

/** Swaps in the whole set, provided that it is still as it was read. `archives` has those of the new packages, by id. */
export async function saveEnvironment(
  { db, files, commit, team }: Workspace,
  before: Environment,
  after: InstalledPackage[],
  archives = new Map<string, Archives>(),
): Promise<PythonChange> {
  const packages = after.toSorted((a, b) => a.name.localeCompare(b.name));
  if (isEqual(packages, before.packages)) return { added: [], removed: [] };
  const added = differenceBy(packages, before.packages, ({ id }) => id);
  const removed = differenceBy(before.packages, packages, ({ id }) => id);
  const brief = (each: InstalledPackage) => pick(each, ["name", "version", "sha256"]);
  const requested = packages.filter((each) => each.requested).map(({ name }) => name);

  for (const each of added) {
    const puts = pathsOf(each).map((path, at) => {
      const bytes = archives.get(each.id)?.[at];
      return bytes && files.put(path, new Blob([bytes]));
    });
    await Promise.all(puts);
  }
  const row = { tenant_id: db.tenantId, version: newId(), packages };
  const isSaved = await commit(
    {
      type: "python_packages_changed",
      payload: { added: added.map(brief), removed: removed.map(brief), requested },
    },
    before.version
      ? db.pg
          .update(table)
          .set(row)
          .where(db.own(table, eq(table.version, before.version)))
      : db.pg.insert(table).values(row).onConflictDoNothing(),
  );
  if (isSaved) await team.refreshNames();
  const unused = (isSaved ? removed : added).flatMap(pathsOf);
  if (unused.length > 0) await files.delete(unused);
  if (!isSaved) throw changedMeanwhile();
  return { added: added.map(publicFields), removed: removed.map(publicFields) };
}

export async function removePackage(workspace: Workspace, typed: string): Promise<PythonChange> {
  const name = normalizeName(typed);
  const before = await readEnvironment(workspace.db);
  if (!before.packages.some((each) => each.name === name)) throw notFound(`The Python package ${name}`);
  const others = before.packages
    .filter((each) => each.requested && each.name !== name)
    .map((each) => each.name);
  const kept = withDependencies(before.packages, others, { withNamespaces: false });
  const users = kept.filter(({ needs }) => needs.includes(name)).map((each) => each.name);
  if (users.length > 0)
    throw new ApiError("conflict", `${name} is needed by ${users.join(", ")}, which must be removed first.`);
  return saveEnvironment(workspace, before, kept);
}
