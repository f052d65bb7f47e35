import { max } from "drizzle-orm";
import type { Proposal } from "../../shared/approvals.ts";
import { notFound } from "../../shared/errors.ts";
import { type ToolMessage, textOf } from "../../shared/messages.ts";
import { splitCommand } from "../../shared/slash-commands.ts";
import { clip } from "../../shared/text.ts";
import { closeCalls, nextStep } from "../engine/messages.ts";
import { idAfter, now } from "../platform/ids.ts";
import { prepared, rowsBy } from "../platform/prepared.ts";
import type { MessageEdit } from "../protocol/input.ts";
import { appendMessages, editConversation, newestFirst, type Tip } from "./messages.ts";
import { checkpoints } from "./object-schema.ts";
import { journalOf, readState, type ThreadStore, updateState } from "./store.ts";

const TITLE_CHARS = 60;

export type Checkpoint = typeof checkpoints.$inferSelect;

type Provenance = Pick<Checkpoint, "source" | "runId" | "agentId">;

const checkpointRows = rowsBy(checkpoints, checkpoints.id);
const selectNewest = prepared((db) => db.select({ id: max(checkpoints.id) }).from(checkpoints));

export function findCheckpoint(thread: ThreadStore, id: string | null | undefined): Checkpoint | undefined {
  return id ? checkpointRows.find(thread, id) : undefined;
}

export function requireCheckpoint(thread: ThreadStore, id: string): Checkpoint {
  const checkpoint = findCheckpoint(thread, id);
  if (!checkpoint) throw notFound(`Checkpoint ${id}`);
  return checkpoint;
}

export const headCheckpoint = (thread: ThreadStore): Checkpoint | undefined =>
  findCheckpoint(thread, readState(thread).head);

/** Adds a checkpoint to the tree and makes it the head. */
export function addCheckpoint(
  thread: ThreadStore,
  parent: Checkpoint | undefined,
  lastMessage: Tip,
  provenance: Provenance,
): Checkpoint {
  const newest = selectNewest(thread).get()?.id;
  const { name } = nextStep(newestFirst(thread, lastMessage));
  const checkpoint: Checkpoint = {
    ...provenance,
    // Clients find the newest branch by sorting these as text.
    id: idAfter(newest ?? undefined),
    parentId: parent?.id ?? null,
    lastMessage,
    next: name === "end" ? null : name,
    step: parent ? parent.step + 1 : -1,
    createdAt: now(),
  };
  checkpointRows.insert(thread, checkpoint);
  updateState(thread, { head: checkpoint.id });
  return checkpoint;
}

/** Results for the calls that a conversation ends on, if it does end on calls. */
export function resultsForOpenCalls(thread: ThreadStore, tip: Tip): ToolMessage[] {
  const step = nextStep(newestFirst(thread, tip));
  return step.name === "tools" ? closeCalls(step.request, journalOf(thread)) : [];
}

const isCommand = ({ toolkit }: ThreadStore, text: string): boolean =>
  splitCommand(toolkit.slashCommands, text) !== undefined;

const asTitle = (text: string): string =>
  clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), TITLE_CHARS).toWellFormed();

/** A plan's JSON or a change's id says little, so a thread that is named for such a command takes the proposal's words. */
export function titleWith(thread: ThreadStore, proposal: Proposal | undefined): string | null {
  const { title } = readState(thread);
  const words = proposal?.plan ? proposal.summary : proposal?.undoes && `Undo: ${proposal.target}`;
  return words && title && isCommand(thread, title) ? asTitle(words) : title;
}

/** A thread is named for its first question. A slash command stands in until there is one. */
function titleAfter(thread: ThreadStore, edits: MessageEdit[]): string | null {
  const { title } = readState(thread);
  const question = edits.find((edit) => edit.type === "human");
  const start = question ? textOf(question.content).slice(0, 1000) : "";
  if (title && (!isCommand(thread, title) || isCommand(thread, start))) return title;
  return asTitle(start) || title;
}

/**
 * Applies a client's messages on top of a checkpoint, and dismisses any pending approval.
 *
 * No call is left open afterwards, whether it was waiting for approval or the client wrote it. So the
 * loop only ever runs a call that the model, or a slash command, has just made.
 */
export function applyInput(
  thread: ThreadStore,
  from: Checkpoint | undefined,
  edits: MessageEdit[],
  provenance: Provenance,
): Checkpoint {
  const author = { runId: provenance.runId };
  const close = (tip: Tip): Tip =>
    appendMessages(thread, tip, resultsForOpenCalls(thread, tip), author).at(-1) ?? tip;

  // Editing the first message means forking from before it, so a thread starts with an empty checkpoint.
  const parent = from ?? addCheckpoint(thread, undefined, null, provenance);
  const answersCalls = edits[0]?.type === "tool";
  const start = answersCalls ? parent.lastMessage : close(parent.lastMessage);
  const tip = close(editConversation(thread, start, edits, author));

  const title = titleAfter(thread, edits);
  updateState(thread, { head: parent.id, title, pendingApproval: null, failure: null });
  return tip === parent.lastMessage ? parent : addCheckpoint(thread, parent, tip, provenance);
}
