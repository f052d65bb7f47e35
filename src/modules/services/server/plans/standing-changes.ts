import { desc, eq, inArray, isNull } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isUnder } from "../../contract/url-scope.ts";
import { withoutEndSlash } from "../address.ts";
import { changes } from "../postgres-schema.ts";
import { nounOf, segmentsOf } from "../predicting/names.ts";
import type { ChangeRow } from "../writing/change-log.ts";
import { planWrites } from "./postgres-schema.ts";
import { ITS_CHANGE } from "./progress.ts";

interface Standing {
  change: ChangeRow;
  /** Its write's own. */
  number: number;
  needs: number[];
  kind: string;
}

export const pathOf = ({ url }: ChangeRow): string => withoutEndSlash(new URL(url).pathname);

/** The plan's changes that have, or may have, had an effect that still stands, last first. */
export async function standingChanges({ db }: Workspace, planId: string): Promise<Standing[]> {
  const rows = await db.pg
    .select({ change: changes, number: planWrites.number, review: planWrites.review })
    .from(planWrites)
    .innerJoin(changes, ITS_CHANGE)
    .where(
      db.own(
        planWrites,
        eq(planWrites.plan_id, planId),
        isNull(changes.undone_by),
        inArray(changes.status, ["applied", "unverified", "unknown"]),
      ),
    )
    .orderBy(desc(planWrites.number));
  const all = rows
    .filter(({ change: { read_back, content } }) => !read_back || content.diff.length > 0)
    .map(({ change, number, review }) => ({ change, number, needs: review.needs, kind: nounIn(change) }));
  return withoutPassingThings(all);
}

const nounIn = (change: ChangeRow): string => nounOf(segmentsOf(pathOf(change)).at(-2) ?? "");

/** What the plan made and then deleted has left nothing to undo. */
function withoutPassingThings(all: Standing[]): Standing[] {
  const deletions = all.filter(({ change }) => change.method === "DELETE" && change.status === "applied");
  const spans = all.flatMap(({ change: { inverse, service }, number }) => {
    const path = inverse?.method === "DELETE" && withoutEndSlash(inverse.path);
    const end = deletions.findLast(
      (each) => each.number > number && each.change.service === service && pathOf(each.change) === path,
    );
    return path && end ? { service, path, from: number, to: end.number } : [];
  });
  return all.filter(({ change, number }) =>
    spans.every(
      ({ service, path, from, to }) =>
        number !== from &&
        !(number > from && number <= to && change.service === service && isUnder(pathOf(change), path)),
    ),
  );
}
