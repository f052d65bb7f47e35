import type { YamlOutcome } from "./boards.ts";

/** One change to take out of a board: the YAML before it, after it, and as it is now. */
export interface Reversal {
  before: string;
  after: string;
  now: string;
  /** The widgets that the change pushed out of the way. */
  pushed: string[];
  /** Those that later changes pushed, and that nobody else has moved on purpose. */
  pushedSince: string[];
}

declare module "../../../shared/jobs.ts" {
  interface Jobs {
    /** It is refused, with the part's path, if a part that the change touched has changed again. */
    revertYaml(reversal: Reversal): Promise<YamlOutcome>;
  }
}
