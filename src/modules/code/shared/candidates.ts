// Which of an index's wheels to try for a package, best first.

import { filter, rcompare } from "@renovatebot/pep440";
import { sortBy, uniq } from "es-toolkit";
import { PYTHON_VERSION } from "../contract/python.ts";
import type { ListedWheel } from "./package-index.ts";
import { allows, runsHere } from "./requirements.ts";

const MINOR = Number(PYTHON_VERSION.split(".")[1]);

/** The newest Python 3 that a wheel names and that is no newer than ours, or -1. */
const minorOf = ({ pythons }: ListedWheel): number =>
  Math.max(
    ...pythons.map((tag) => {
      const minor = Number(/^(?:py|cp)3(\d*)$/.exec(tag)?.[1] ?? -1);
      return minor > MINOR ? -1 : minor;
    }),
  );

/** A platform's wheel will do if its native part is optional. Linux is nearest to the sandbox, and most often built. */
const PLATFORMS = [/^any$/, /manylinux.*x86_64/, /linux/, /./];
const platformRank = ({ platform }: ListedWheel): number =>
  PLATFORMS.findIndex((each) => each.test(platform));

export const isUsable = (wheel: ListedWheel): boolean =>
  minorOf(wheel) >= 0 && runsHere(wheel.requiresPython);

/** One wheel for each version. As in pip, a yanked version must be pinned, and a pre-release asked for or all there is. */
export function bestWheels(listed: ListedWheel[], specifiers: string[]): ListedWheel[] {
  const range = specifiers.filter(Boolean).join(",");
  const isPinned = range.split(",").some((each) => /^==[^*]+$/.test(each));
  const usable = listed.filter((wheel) => isUsable(wheel) && (isPinned || !wheel.isYanked));
  const ranked = sortBy(usable, [platformRank, (wheel) => -minorOf(wheel)]);
  const versions = uniq(usable.map(({ version }) => version)).filter((version) => allows(range, version));
  const asksForPrerelease = /\d[._-]?(a|b|c|rc|pre|dev)/i.test(range.replace(/(!=|<)[^,]+/g, ""));
  return (asksForPrerelease ? versions : filter(versions, ""))
    .sort(rcompare)
    .flatMap((version) => ranked.find((wheel) => wheel.version === version) ?? []);
}
