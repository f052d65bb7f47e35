import { omit } from "es-toolkit";
import type { Summary } from "../../shared/summaries.ts";
import type { Values } from "../../shared/threads.ts";
import type { StoredSummary } from "../engine/run.ts";
import { isDue } from "../engine/unfolded.ts";
import { rowsBy } from "../platform/prepared.ts";
import { newestFirst, type Tip } from "./messages.ts";
import { messages } from "./object-schema.ts";
import type { ThreadStore } from "./store.ts";

// A summary is in the row of the last message that it stands for. So it is copied, rolled back and erased with that row.

const messageRows = rowsBy(messages, messages.seq);

export const findSummary = (thread: ThreadStore, seq: number): StoredSummary | undefined =>
  messageRows.find(thread, seq)?.summary ?? undefined;

export function storeSummary(thread: ThreadStore, summary: StoredSummary): void {
  messageRows.update(thread, summary.seq, { summary, summaryDue: summary.due });
}

export function summaryView(thread: ThreadStore, seq: number): Summary | undefined {
  const stored = findSummary(thread, seq);
  return (
    stored && {
      ...omit(stored, ["seq", "questionSeq", "due", "failure"]),
      user_messages: stored.user_messages.map((words) => omit(words, ["quotes"])),
    }
  );
}

/** A conversation's messages, and the summary that the model gets in place of the first of them. */
export function valuesOf(thread: ThreadStore, tip: Tip): Values {
  const entries = [...newestFirst(thread, tip)];
  const folded = entries.find((entry, at) => at > 0 && isDue(entry, entries[0]));
  return {
    messages: entries.map(({ message }) => message).reverse(),
    ...(folded && { summary: summaryView(thread, folded.seq) }),
  };
}
