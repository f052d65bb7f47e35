import type { Draft } from "../../integration.ts";
import { withAbsoluteTimes } from "../../times.ts";

export const withTimes = (draft: Draft, { now }: { now: number }): Draft => ({
  ...draft,
  url: withAbsoluteTimes(draft.url, ["since", "before", "until"], now),
});
