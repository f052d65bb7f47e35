import { describeRecord, describeSummary, type Summary } from "../../shared/summaries.ts";

const indented = (text: string): string => text.replace(/^/gm, "  ");

function section(title: string, lines: string[], leftOut = 0): string[] {
  if (lines.length + leftOut === 0) return [];
  return ["", `${title}${leftOut > 0 ? ` (${leftOut} left out)` : ""}:`, ...lines.map(indented)];
}

/** All that the model is given in place of a thread's first messages. */
export function formatSummary(summary: Summary): string {
  const { user_messages, notes, changes, handles, left_out } = summary;
  const words = user_messages.map(({ role, text }) => text.replace(/^/gm, role === "user" ? "› " : "# "));
  return [
    describeSummary(summary),
    ...section("The model's notes", notes ? [notes] : []),
    ...section("The user's words", words, left_out.user_messages),
    ...section("Changes", changes.map(describeRecord), left_out.changes),
    ...section("Results and files", handles.map(describeRecord), left_out.handles),
  ].join("\n");
}
