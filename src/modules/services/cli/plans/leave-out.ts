import { formatRanges } from "../../../../cli/number-ranges.ts";
import { plural } from "../../../../shared/text.ts";
import { type PlanWrite, withDependents } from "../../contract/plans.ts";

export function whyUnknown(writes: PlanWrite[], numbers: number[]): string | undefined {
  const unknown = numbers.filter((number) => number > writes.length);
  if (unknown.length === 0) return undefined;
  return `The plan has ${plural(writes.length, "write")}, so there is no ${formatRanges(unknown)}.`;
}

/** The writes as they would stand with the chosen ones left out. */
export function leavingOut(writes: PlanWrite[], chosen: Iterable<number>): PlanWrite[] {
  const out = withDependents(writes, chosen);
  return writes.map((write) =>
    write.status === "pending" && out.has(write.number) ? { ...write, status: "left_out" } : write,
  );
}

export const countToSend = (writes: PlanWrite[], chosen: Iterable<number>): number =>
  leavingOut(writes, chosen).filter(({ status }) => status === "pending").length;

export function describeLeftOut(writes: PlanWrite[], chosen: Set<number>): string {
  if (chosen.size === 0) return "Nothing is left out.";
  const dependents = withDependents(writes, chosen).difference(chosen);
  const verb = dependents.size === 1 ? "depends" : "depend";
  const rest = `, and ${formatRanges(dependents)}, which ${verb} on ${chosen.size === 1 ? "it" : "them"}`;
  return `Leaving out ${formatRanges(chosen)}${dependents.size > 0 ? rest : ""}.`;
}
