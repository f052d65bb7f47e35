// Gitea drops a label or a milestone that it does not know from a filter, and so may answer with every issue.

import { z } from "zod";
import type { Reply } from "../../integration.ts";
import { inRepository, isIssues } from "../git-hosts/paths.ts";

const Issues = z.array(
  z.object({
    labels: z.array(z.object({ name: z.string() })).nullish(),
    milestone: z.object({ id: z.number(), title: z.string() }).nullish(),
  }),
);

const folded = (name: unknown): string => String(name).trim().toLowerCase();

export function ignoredFilters({ url, path }: Reply, items: unknown[]): string[] {
  const issues = (isIssues(path) && Issues.safeParse(items).data) || [];
  const wanted = (param: string): string[] =>
    (url.searchParams.get(param) ?? "").split(",").map(folded).filter(Boolean);
  const labels = issues.map(({ labels }) => (labels ?? []).map(({ name }) => folded(name)));
  const milestones = issues.map(({ milestone }) =>
    milestone ? [milestone.title, milestone.id].map(folded) : [],
  );

  /** `anyOf` should have let through only issues that have one of its names. */
  const check = (kind: string, anyOf: string[], found: string[][]): string[] =>
    anyOf.length > 0 && found.some((own) => !anyOf.some((name) => own.includes(name)))
      ? [`Some of these lack the ${kind} ${anyOf.join(" or ")}. Gitea ignores a ${kind} that does not exist.`]
      : [];
  // One repository's list asks for all of the labels, and the search for any of them.
  const groups =
    inRepository(path) === "issues" ? wanted("labels").map((name) => [name]) : [wanted("labels")];
  return [
    ...groups.flatMap((anyOf) => check("label", anyOf, labels)),
    ...check("milestone", wanted("milestones"), milestones),
  ];
}
