import { isPlainObject, pick, pickBy } from "es-toolkit";
import { z } from "zod";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { plural } from "../../../../../../shared/text.ts";
import { Refusal } from "../../../predicting/prediction.ts";
import { bodyOf, requireNoNulls } from "./body.ts";
import { requireBranchAfter, requireRepository } from "./branch-history.ts";
import type { Repository } from "./records.ts";
import { type Predictor, requestWith } from "./repo-write.ts";
import { readBack, setting, valuesToRestore } from "./states.ts";

const switches = (...names: string[]) => Object.fromEntries(names.map((name) => [name, z.boolean()]));

const PULL_SETTINGS = {
  default_merge_style: z.enum(["merge", "rebase", "rebase-merge", "squash", "fast-forward-only"]),
  ...switches("allow_merge_commits", "allow_rebase", "allow_rebase_explicit", "allow_rebase_update"),
  ...switches("allow_squash_merge", "allow_fast_forward_only_merge", "allow_manual_merge"),
  ...switches("autodetect_manual_merge", "ignore_whitespace_conflicts"),
  ...switches("default_delete_branch_after_merge", "default_allow_maintainer_edit"),
};

const Settings = z
  .object({
    name: z.string().regex(/^[\w.-]{1,100}$/, "may have only letters, digits, -, _ and ."),
    description: z.string().max(2048),
    website: z.string().max(1024),
    default_branch: z.string(),
    ...switches("private", "template", "archived", "has_issues", "has_wiki", "has_pull_requests"),
    ...switches("has_projects", "has_releases", "has_packages", "has_actions"),
    ...PULL_SETTINGS,
  })
  .partial();

const stateOf = (repository: Repository): JsonObject => pick(repository, Object.keys(Settings.shape));

/** Gitea forgets the settings of a part that is turned off. */
function whyNoUndo(repository: Repository, given: JsonObject): string | undefined {
  const { internal_tracker: tracker, external_wiki, projects_mode } = repository;
  const hasOwnSettings = {
    has_pull_requests: true,
    has_issues: !isPlainObject(tracker) || Object.values(tracker).includes(false),
    has_wiki: Boolean(external_wiki),
    has_projects: projects_mode !== "all",
  };
  const lost = Object.keys(
    pickBy(hasOwnSettings, (has, part) => has && repository[part] === true && given[part] === false),
  );
  return lost.length > 0 ? `Gitea forgets the settings that go with ${lost.join(" and ")}.` : undefined;
}

export const editRepository: Predictor = async (call) => {
  const given: JsonObject & z.infer<typeof Settings> = bodyOf(call, Settings, {
    topics: `PUT {"topics": […]} to /repos/${call.repo}/topics.`,
  });
  const repository = await requireRepository(call);
  requireNoNulls(call, repository, { description: '"description": ""', website: '"website": ""' });
  const movesDefault = (given.default_branch ?? repository.default_branch) !== repository.default_branch;
  // Soon after another such change, Gitea sets the branch and then fails before it sets the rest.
  if (movesDefault && Object.keys(given).length + call.pending.length > 1)
    throw new Refusal(
      "Change default_branch in a write of its own, since Gitea may fail halfway through this one.",
    );
  if (given.default_branch !== undefined && !repository.empty)
    await requireBranchAfter(call, given.default_branch);
  const setsPulls = Object.keys(PULL_SETTINGS).some((field) => field in given);
  if (setsPulls && (!repository.has_pull_requests || given.has_pull_requests === false))
    throw new Refusal('Change the settings of pull requests only while "has_pull_requests" is true.');
  const change = setting(call, "", repository, stateOf, given);
  const renamed = { ...call, root: call.root.replace(/[^/]+$/, given.name ?? "$&") };
  const losesStars = given.private && !repository.private && repository.stars_count > 0;
  const undoNote = whyNoUndo(repository, given);
  return {
    ...change,
    kind: "repository",
    name: call.repo,
    unchecked: losesStars ? [`Gitea may drop its ${plural(repository.stars_count, "star")} for good.`] : [],
    // Turning on a part that is on may reset it, but the settings of pull requests are read only beside their switch.
    request: requestWith(call, {
      ...pickBy(given, (value, field) => !field.startsWith("has_") || value !== repository[field]),
      ...(setsPulls && { has_pull_requests: true }),
    }),
    observe: () => readBack(renamed, "", (now: Repository) => pick(now, Object.keys(change.before))),
    canUndo: !undoNote,
    undoNote,
    invert: (observed) => ({
      method: "PATCH",
      path: renamed.root,
      body: valuesToRestore(change.before, observed),
    }),
  };
};
