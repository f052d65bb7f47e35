// Writes to an issue or a pull request that an earlier write of the plan makes, and that has no number yet.

import type { Integration } from "../../integration.ts";
import type { Prediction } from "../../predicting/prediction.ts";
import { mergeAhead } from "./merging/merge.ts";
import { withPlannedBranches } from "./writes/branch-history.ts";
import { callOf, repoWriteOf } from "./writes/repo-write.ts";

export const predictorAhead: Integration["predictorAhead"] = (unsent, maker) => {
  const [call, made] = [callOf(unsent), callOf(maker)];
  const [, number, part] = /^(?:issues|pulls)\/(\d+)\/(merge|labels)(?:\/|$)/.exec(call?.rest ?? "") ?? [];
  if (!call || !number) return undefined;
  const opening =
    made?.method === "POST" && made.root === call.root && /^(issues|pulls)$/.test(made.rest)
      ? made
      : undefined;
  const about: Prediction = {
    action: "update",
    kind: part === "merge" || opening?.rest === "pulls" ? "pull request" : "issue",
    name: [`#${number}`, Object(opening?.body).title].filter(Boolean).join(", "),
    names: [],
    before: undefined,
    after: call.body,
    observe: async () => undefined,
    canUndo: true,
  };
  if (part === "labels") return call.method === "DELETE" ? undefined : async () => about;
  if (call.method !== "POST") return undefined;
  return async (write) => {
    const merge = repoWriteOf(write);
    return merge ? { ...about, ...(await mergeAhead(withPlannedBranches(merge), opening)) } : about;
  };
};
