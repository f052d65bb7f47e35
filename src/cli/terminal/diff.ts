import type { FieldChange, Proposal } from "../../shared/approvals.ts";
import { changesOnlyASecret } from "../../shared/secrets/placeholder.ts";
import { note } from "./output.ts";
import { oneLine, plainJson } from "./plain-text.ts";
import { localTime } from "./time.ts";

/** Formats one side of a change as JSON, so that `3`, `"3"` and an empty string can be told apart. */
const side = (value: unknown): string => (value === undefined ? "(none)" : plainJson(value));

export const diffLines = (diff: FieldChange[]): string[] =>
  diff.map((change) => {
    const { field, before, after } = change;
    return `  ${oneLine(field)}: ${side(before)} → ${side(after)}${changesOnlyASecret(change) ? " (a secret changes)" : ""}`;
  });

export interface Line {
  text: string;
  style: "bold" | "none" | "yellow" | "dim";
}

/** Describes a proposed write. The body is always shown, because it is what will be sent even if the diff is wrong. */
export function proposalLines(proposal: Proposal, body: unknown): Line[] {
  const { service, method, url, summary, diff, unchecked, expires_at } = proposal;
  const lines = (style: Line["style"], ...texts: string[]): Line[] => texts.map((text) => ({ text, style }));
  return [
    ...lines("bold", oneLine(`${method} ${url}`)),
    ...lines("none", oneLine([service, summary].filter(Boolean).join(": "))),
    ...lines("none", ...(body === undefined ? [] : [`Body: ${plainJson(body)}`])),
    ...lines("none", diff.length > 0 ? "Changes:" : "No changed field was found.", ...diffLines(diff)),
    ...lines("yellow", ...unchecked.map((what) => oneLine(`Not checked: ${what}`))),
    ...lines("dim", `Expires ${localTime(expires_at)}`),
  ];
}

export function showProposal(proposal: Proposal, body: unknown): void {
  for (const { text, style } of proposalLines(proposal, body)) note(`  ${text}`, style);
}
