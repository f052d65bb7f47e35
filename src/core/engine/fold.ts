// Folds the start of a conversation into a summary, and stores that with the last message that it stands for.
import { union, uniqBy } from "es-toolkit";
import { type ApiError, isApiError } from "../../shared/errors.ts";
import { clip } from "../../shared/text.ts";
import { windowInRefusal } from "../models/window.ts";
import { type Context, type Fold, summaryBudget } from "./context.ts";
import type { Entry, RunContext, Scope, StoredSummary, Transcript } from "./run.ts";
import { type Notes, roomForPiece, writeNotes } from "./summary-call.ts";
import { piecesOf } from "./summary-pieces.ts";
import { recordsIn } from "./summary-records.ts";
import { fitSummary } from "./summary-text.ts";
import { withQuotes } from "./user-words.ts";
import { type ContextPlan, inputTokensIn, planContext } from "./visible-context.ts";

/** A tiny window should not cost a thread its rules for good, so this much is stored even if less can be sent. */
const MIN_STORED_TOKENS = 2000;
const NOTES_SHARE = 0.25;

const MAX_SKILLS = 10;

const MAX_REFITS = 3;
const MIN_PIECE_TOKENS = 200;

/** A failed summary is tried again by the next runs, and after that only now and then. */
const PROMPT_ATTEMPTS = 3;
const RETRY_AFTER_MS = 5 * 60_000;
const REASON_CHARS = 300;

/** The answer could not be had either, so these end the run and leave the turns as they are. */
const ENDS_THE_RUN = ["insufficient_credits", "model_not_configured", "step_limit", "forbidden"];

const NOTHING: StoredSummary = {
  status: "complete",
  last_message_id: "",
  message_count: 0,
  user_messages: [],
  notes: "",
  changes: [],
  handles: [],
  skills: [],
  left_out: { user_messages: 0, changes: 0, handles: 0 },
  seq: 0,
  due: 0,
};

const partial = (why: string): Partial<StoredSummary> => ({
  status: "partial",
  notice: `Some earlier turns are missing from the summary: ${why}`,
});

/** The newest summary up to `seq` that did not fail, and the messages from there to `seq`. */
function readSince(transcript: Transcript, seq: number): { base: StoredSummary; entries: Entry[] } {
  const entries: Entry[] = [];
  for (const entry of transcript.newestFirst({ from: seq })) {
    const base = typeof entry.summaryDue === "number" ? transcript.summaryAt(entry.seq) : undefined;
    if (base && base.status !== "failed") return { base, entries: entries.reverse() };
    entries.push(entry);
  }
  return { base: NOTHING, entries: entries.reverse() };
}

/** Adds what code can tell of the messages. */
async function extended(
  run: RunContext,
  scope: Scope,
  base: StoredSummary,
  entries: Entry[],
): Promise<StoredSummary> {
  const messages = entries.map(({ message }) => message);
  const { words, changes, handles, skills } = await recordsIn(run, scope, messages);
  return {
    ...base,
    seq: entries.at(-1)?.seq ?? base.seq,
    questionSeq: entries.findLast(({ message }) => message.type === "human")?.seq ?? base.questionSeq,
    last_message_id: messages.at(-1)?.id ?? base.last_message_id,
    message_count: base.message_count + messages.length,
    user_messages: [...base.user_messages, ...words],
    changes: [...base.changes, ...changes],
    handles: uniqBy([...base.handles, ...handles], ({ result_id, file_id }) => result_id ?? file_id),
    skills: union(base.skills, skills).slice(-MAX_SKILLS),
  };
}

const withNotes = (summary: StoredSummary, { text, quotes, isCut }: Notes): StoredSummary => ({
  ...summary,
  ...(isCut && partial("the model's reply was cut short.")),
  notes: text,
  user_messages: withQuotes(summary.user_messages, quotes),
});

interface Job {
  seq: number;
  due: number;
  storedTokens: number;
  noteTokens: number;
}

function save(
  run: RunContext,
  scope: Scope,
  { due, storedTokens }: Job,
  summary: StoredSummary,
): StoredSummary {
  run.signal.throwIfAborted();
  const fitted = { ...fitSummary(summary, storedTokens), due };
  run.transcript(scope).saveSummary(fitted);
  return fitted;
}

/** Each piece's summary is stored as it is made, so that a crash or a failure loses no call that was paid for. */
async function summarise(run: RunContext, scope: Scope, job: Job, windowTokens: number): Promise<void> {
  const { base, entries } = readSince(run.transcript(scope), job.seq);
  const inputTokens = inputTokensIn(windowTokens);
  const room = Math.max(roomForPiece(inputTokens), MIN_PIECE_TOKENS);
  let earlier = base;
  for (const { entries: folded, text: piece } of piecesOf(entries, room, scope.path.length > 0)) {
    const next = await extended(run, scope, earlier, folded);
    if (piece === undefined) {
      earlier = { ...next, ...partial("the thread was too long to read from its start.") };
      continue;
    }
    const notes = await writeNotes(run, scope, { earlier, piece, inputTokens, noteTokens: job.noteTokens });
    earlier = save(run, scope, job, withNotes(next, notes));
  }
}

/** Gives the failure, if there was one. A request that is refused as too long is made again in smaller pieces. */
async function trySummarise(
  run: RunContext,
  scope: Scope,
  job: Job,
  window: number,
): Promise<ApiError | undefined> {
  for (let refits = 0, windowTokens = window; ; refits++) {
    try {
      await summarise(run, scope, job, windowTokens);
      return undefined;
    } catch (error) {
      if (run.signal.aborted || !isApiError(error) || ENDS_THE_RUN.includes(error.code)) throw error;
      if (!["context_overflow", "prompt_cut"].includes(error.code) || refits === MAX_REFITS) return error;
      const named = windowInRefusal(error);
      if (named) await run.model.noteOverflow(named);
      const { safeTokens = windowTokens } = run.model.window;
      windowTokens = safeTokens < windowTokens ? safeTokens : Math.floor(windowTokens / 2);
    }
  }
}

async function fold(
  run: RunContext,
  scope: Scope,
  plan: ContextPlan,
  upTo: Pick<Job, "seq" | "due">,
): Promise<void> {
  const tokens = summaryBudget(plan.budget);
  const job = {
    ...upTo,
    storedTokens: Math.max(tokens, MIN_STORED_TOKENS),
    noteTokens: tokens * NOTES_SHARE,
  };
  run.report(scope, { type: "summarising" });
  const error = await trySummarise(run, scope, job, plan.windowTokens);
  if (!error) return;
  const { base, entries } = readSince(run.transcript(scope), job.seq);
  save(run, scope, job, {
    ...(await extended(run, scope, base, entries)),
    status: "failed",
    notice: `Earlier turns are missing, because they could not be summarised. ${clip(error.message, REASON_CHARS)}`,
    failure: { runId: run.id, at: Date.now(), attempts: (plan.summary?.failure?.attempts ?? 0) + 1 },
  });
}

/** A summary that a longer branch made of these same messages, and which this one had not needed until now. */
function unusedSummary(transcript: Transcript, { summary }: ContextPlan): StoredSummary | undefined {
  for (const { seq, summaryDue } of Iterator.from(transcript.newestFirst({ wholeTokens: 0 })).drop(1)) {
    if (seq === summary?.seq) break;
    if (typeof summaryDue === "number") return transcript.summaryAt(seq);
  }
  return undefined;
}

const shouldRetry = (run: RunContext, { failure }: StoredSummary): boolean =>
  failure !== undefined &&
  failure.runId !== run.id &&
  (failure.attempts < PROMPT_ATTEMPTS || Date.now() - failure.at > RETRY_AFTER_MS);

async function makeRoom(
  run: RunContext,
  scope: Scope,
  plan: ContextPlan,
  { last, due }: Fold,
): Promise<void> {
  const transcript = run.transcript(scope);
  const unused = unusedSummary(transcript, plan);
  if (unused) transcript.saveSummary({ ...unused, due: Math.min(due, unused.due) });
  else await fold(run, scope, plan, { seq: last.seq, due });
}

/** The messages for the model's next step, after any summary that they need. `guess` is as for `planContext`. */
export async function prepareContext(run: RunContext, scope: Scope, guess?: number): Promise<Context> {
  for (;;) {
    const plan = planContext(run, scope, guess);
    const { fit, summary } = plan;
    if ("last" in fit) await makeRoom(run, scope, plan, fit);
    else if (summary && shouldRetry(run, summary)) await fold(run, scope, plan, summary);
    else return fit;
  }
}
