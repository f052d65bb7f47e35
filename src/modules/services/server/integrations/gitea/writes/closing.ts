import { uniq } from "es-toolkit";

/** Gitea's default keywords. */
const CLOSING =
  /(?<=^|[\s([])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +((?:[\w.-]+\/[\w.-]+)?[#!]\d+)\b/gi;

/** A note on the issues that a text such as "Fixes #1" closes. */
export function closingNotes(texts: unknown[], when: string): string[] {
  const issues = uniq([...texts.join("\n").matchAll(CLOSING)].map(([, issue]) => issue));
  return issues.length > 0
    ? [`Its words make Gitea close ${issues.join(", ")} ${when}. No undo reopens that.`]
    : [];
}
