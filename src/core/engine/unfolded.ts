import type { Unfolded } from "./context.ts";
import type { Entry, Transcript } from "./run.ts";

/**
 * Reads a conversation back to its summary, or to its start. Results that lie more than `wholeTokens` from its end
 * may come as stubs.
 */
export function readUnfolded(transcript: Transcript, wholeTokens: number): Unfolded {
  const entries: Entry[] = [];
  for (const entry of transcript.newestFirst({ wholeTokens })) {
    const summary = isDue(entry, entries[0]) ? transcript.summaryAt(entry.seq) : undefined;
    if (!summary) {
      entries.push(entry);
      continue;
    }
    const isMidTurn = entries.at(-1)?.message.type !== "human";
    const [question] =
      isMidTurn && summary.questionSeq ? transcript.newestFirst({ from: summary.questionSeq }) : [];
    return { summary, question, entries: entries.reverse() };
  }
  return { entries: entries.reverse() };
}

/** Whether the branch that ends on `tip` uses the summary that is stored with `entry`. */
export const isDue = ({ summaryDue }: Entry, tip: Entry | undefined): boolean =>
  typeof summaryDue === "number" && tip !== undefined && tip.tokensThrough >= summaryDue;
