// Chooses one wheel for each package that a team wants, and for each that those need.

import { valid } from "@renovatebot/pep440";
import { difference, memoize, union, uniq } from "es-toolkit";
import { ApiError } from "../../../shared/errors.ts";
import { formatBytes } from "../../../shared/limits.ts";
import { CODE_LIMITS } from "../contract/limits.ts";
import { PYTHON_VERSION, type PythonPackage, type Release } from "../contract/python.ts";
import { badWheel, extensionModuleOf, nativeCodeError } from "../contract/wheel.ts";
import { bestWheels, isUsable } from "./candidates.ts";
import type { ListedWheel, PackageIndex } from "./package-index.ts";
import { allows, parseRequirement, type Requirement, runsHere } from "./requirements.ts";

/** These bound the search. A step is one look at one requirement. */
const MAX_STEPS = 100_000;
const MAX_WANTS = 1000;
const MAX_DOWNLOADS = 2 * CODE_LIMITS.pythonPackages;
const MAX_DOWNLOAD_BYTES = 2 * CODE_LIMITS.pythonWheelBytes;

const WISHES_SHOWN = 5;

type Relations = Pick<PythonPackage, "requested" | "extras" | "needs">;

export interface Choice<R extends Release> extends Relations {
  release: R;
}

export interface Problem<R extends Release> {
  requirements: string[];
  /** If there are any, the wheel of each package in `requirements` must have one. */
  hashes: string[];
  installed: (R & Relations)[];
  /** Each is the only candidate for its name. */
  given: R[];
  index?: PackageIndex & { read(filename: string, bytes: Uint8Array): Promise<R> };
}

interface Want extends Requirement {
  /** Absent if the team itself wants it. */
  by?: Release;
}

type Chosen<R> = ReadonlyMap<string, { release: R; extras: string[] }>;

/** `culprits` are the packages for which another version might help. */
type Outcome<R> = { chosen: Chosen<R> } | { culprits: string[]; reason: string };

export const labelOf = ({ name, version }: Pick<Release, "name" | "version">): string => `${name} ${version}`;

const describe = ({ name, specifier, by }: Want): string =>
  `${by ? `${labelOf(by)} needs` : "the team asks for"} ${name}${specifier}`;

const dependenciesOf = (by: Release, extras: string[]): Want[] =>
  by.requires_dist
    .flatMap((text) => parseRequirement(text, labelOf(by), extras) ?? [])
    .map((requirement) => ({ ...requirement, by }));

/** Refuses what is plain without running it. An older version is not sought: that would only hide the reason. */
function requireRunnable(release: Release, by: Release | undefined): void {
  const { filename, version, requires_python, native } = release;
  if (!valid(version)) throw badWheel(filename, `"${version}" is not a version`);
  if (!runsHere(requires_python))
    throw badWheel(filename, `it needs Python ${requires_python}, and the sandbox has ${PYTHON_VERSION}`);
  const binaries = native.filter((path) => !extensionModuleOf(path));
  if (binaries.length === 0) return;
  const subject = by ? `${labelOf(release)}, which ${by.name} needs,` : labelOf(release);
  throw nativeCodeError(subject, binaries, "Those are libraries or programs, and not an optional speed-up.");
}

function requireRoom(releases: Release[]): void {
  const { pythonPackages, pythonWheelBytes } = CODE_LIMITS;
  if (releases.length > pythonPackages)
    throw new ApiError("too_large", `A team may have ${pythonPackages} Python packages, with dependencies.`);
  if (releases.reduce((total, { size }) => total + size, 0) <= pythonWheelBytes) return;
  const native = releases.filter((release) => release.native.length > 0).map(({ name }) => name);
  const note = native.length > 0 ? ` There is also native code in ${native.join(", ")}.` : "";
  throw new ApiError("too_large", `A team's wheels may come to ${formatBytes(pythonWheelBytes)}.${note}`);
}

/**
 * Gives the whole new set. A package that the team asked for earlier keeps its wheel unless it is named again, so
 * an index can never replace an uploaded one unasked. A dependency keeps its wheel for as long as that will do.
 */
export async function resolve<R extends Release>(problem: Problem<R>): Promise<Choice<R>[]> {
  const { hashes, installed, given, index } = problem;
  const named = problem.requirements.flatMap((text) => parseRequirement(text) ?? []);
  const isNamed = (name: string): boolean => named.some((each) => each.name === name);
  const kept = installed
    .filter(({ requested }) => requested)
    .map(({ name, extras, version }) => ({ name, extras, specifier: isNamed(name) ? "" : `==${version}` }));
  const roots: Want[] = [...named, ...kept];
  const twice = given.find(({ name }, at) => given.findIndex((each) => each.name === name) !== at);
  if (twice) throw new ApiError("invalid_request", `Two of the wheels are of ${twice.name}. Give one.`);

  const used = { steps: 0, downloads: 0, bytes: 0 };
  let firstConflict: string | undefined;
  function giveUpIf(isSpent: boolean): void {
    if (isSpent)
      throw new ApiError(
        "invalid_request",
        `There are too many dependencies and versions to try. ${firstConflict ?? ""}`.trim(),
      );
  }
  const listed = memoize(async (name: string) => index?.wheelsOf(name));
  const fetched = memoize(async (wheel: ListedWheel) => {
    giveUpIf(++used.downloads > MAX_DOWNLOADS || used.bytes > MAX_DOWNLOAD_BYTES);
    const bytes = await index?.download(wheel);
    used.bytes += bytes?.length ?? 0;
    return bytes && index?.read(wheel.filename, bytes);
  });
  const hashFits = (name: string, sha256 = ""): boolean =>
    hashes.length === 0 || !isNamed(name) || hashes.includes(sha256);

  async function* candidates(name: string, specifiers: string[]): AsyncGenerator<R> {
    const upload = given.find((each) => each.name === name);
    const local = upload ?? installed.find((each) => each.name === name);
    if (local && hashFits(name, local.sha256) && specifiers.every((each) => allows(each, local.version)))
      yield local;
    if (upload || (!isNamed(name) && kept.some((each) => each.name === name))) return;
    const wheels = ((await listed(name)) ?? []).filter(({ sha256 }) => hashFits(name, sha256));
    for (const wheel of bestWheels(wheels, specifiers)) {
      const release = await fetched(wheel);
      if (release) yield release;
    }
  }

  async function whyNone(name: string, wants: Want[]): Promise<string> {
    const bounds = wants.filter(({ specifier }) => specifier);
    const wishes = uniq((bounds.length > 0 ? bounds : wants).map(describe))
      .slice(0, WISHES_SHOWN)
      .join("; ");
    const local = [...given, ...installed].find((each) => each.name === name);
    const wheels = local ? [] : await listed(name);
    if (!local && !index) {
      const native = wants.find(({ by }) => by?.native.length)?.by;
      const remedy = native
        ? `${native.name} also has native code, so it can be added only if it works without that.`
        : "If it is pure Python, add it first, or give its wheel too.";
      return `${name} is missing: ${wishes}. ${remedy}`;
    }
    if (!wheels) return `The index at ${index?.address} has no package named ${name}: ${wishes}.`;
    if (!local && wheels.length === 0)
      return `${name} is published only as source, which may need a compiler: ${wishes}. If it is pure Python, build it on your own machine with "pip wheel", and add the wheel.`;
    if (!local && !wheels.some(isUsable))
      return `${name} has no wheel for Python ${PYTHON_VERSION}: ${wishes}.`;
    const hashed = hashFits(name) ? "" : " and has a given SHA-256 hash";
    return `No version of ${name} fits${hashed}: ${wishes}.`;
  }

  /** `wants` before `at` are met. A failure goes straight back to the last choice that had a part in it. */
  async function search(wants: Want[], at: number, chosen: Chosen<R>): Promise<Outcome<R>> {
    const want = wants[at];
    if (!want) return { chosen };
    giveUpIf(++used.steps > MAX_STEPS || wants.length > MAX_WANTS);
    const { name } = want;
    const rivals = wants.filter((each) => each.name === name);
    const culprits = rivals.flatMap(({ by }) => by?.name ?? []);

    const earlier = chosen.get(name);
    if (earlier) {
      if (!allows(want.specifier, earlier.release.version)) {
        const reason = await whyNone(name, rivals);
        firstConflict ??= reason;
        return { culprits: [name, ...culprits], reason };
      }
      const added = difference(["", ...want.extras], earlier.extras);
      if (added.length === 0) return search(wants, at + 1, chosen);
      used.steps += earlier.release.requires_dist.length * added.length;
      giveUpIf(used.steps > MAX_STEPS);
      const widened = new Map(chosen).set(name, { ...earlier, extras: [...earlier.extras, ...added] });
      const outcome = await search([...wants, ...dependenciesOf(earlier.release, added)], at + 1, widened);
      const isBlamed = "culprits" in outcome && outcome.culprits.includes(name);
      return isBlamed ? { ...outcome, culprits: [...outcome.culprits, ...culprits] } : outcome;
    }

    let reason: string | undefined;
    for await (const release of candidates(
      name,
      rivals.map(({ specifier }) => specifier),
    )) {
      requireRunnable(release, want.by);
      requireRoom([release, ...Array.from(chosen.values(), (each) => each.release)]);
      const outcome = await search(wants, at, new Map(chosen).set(name, { release, extras: [] }));
      if ("chosen" in outcome || !outcome.culprits.includes(name)) return outcome;
      culprits.push(...outcome.culprits.filter((each) => each !== name));
      reason ??= outcome.reason;
    }
    reason ??= await whyNone(name, rivals);
    firstConflict ??= reason;
    return { culprits: uniq(culprits), reason };
  }

  const outcome = await search(roots, 0, new Map());
  if ("reason" in outcome) throw new ApiError("invalid_request", outcome.reason);
  return Array.from(outcome.chosen, ([name, { release, extras }]) => {
    const extrasIn = (wants: Requirement[]): string[] =>
      wants.filter((each) => each.name === name).flatMap((each) => each.extras);
    const [unknown] = difference(extrasIn(named), release.provides_extra);
    if (unknown) throw new ApiError("invalid_request", `${labelOf(release)} has no extra named ${unknown}.`);
    return {
      release,
      requested: roots.some((each) => each.name === name),
      extras: union(extrasIn(kept), extrasIn(named)),
      needs: difference(uniq(dependenciesOf(release, extras).map((each) => each.name)), [name]),
    };
  });
}
