import type { Draft } from "../../integration.ts";
import { withAbsoluteTimes } from "../../times.ts";
import { withJoined } from "../params.ts";
import { isIssues } from "./paths.ts";

export function prepare(draft: Draft, { now }: { now: number }): Draft {
  const url = withAbsoluteTimes(draft.url, ["since", "before", "until"], now);
  return { ...draft, url: isIssues(draft.path) ? withJoined(url, ["labels", "milestones"]) : url };
}
