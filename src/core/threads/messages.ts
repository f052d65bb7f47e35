import { and, desc, eq, max } from "drizzle-orm";
import { isEqual } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import type { Message } from "../../shared/messages.ts";
import { byteLength } from "../../shared/text.ts";
import { loadSkill } from "../engine/builtin-tools.ts";
import type { Entry } from "../engine/run.ts";
import { stubOf } from "../engine/stubs.ts";
import { estimateMessageTokens } from "../models/tokens.ts";
import { param, prepared, rowsBy } from "../platform/prepared.ts";
import type { MessageEdit } from "../protocol/input.ts";
import { indexItems } from "./items.ts";
import { messages } from "./object-schema.ts";
import type { ThreadStore } from "./store.ts";

/** A conversation is named by the `seq` of its last message, or `null` when it is empty. */
export type Tip = number | null;

type ChainRow = {
  seq: number;
  parent: Tip;
  tokens: number;
  tokensThrough: number;
  summaryDue: number | null;
  isStub: number | null;
  body: string;
};

/** Most readers want only the last message or two. */
const FIRST_PAGE = 4;
const LATER_PAGES = 256;

/** A shorter result is read as quickly as its stub. */
const STUB_FROM_BYTES = 1500;

const AS_STUB = "m.tokensThrough < ?3 AND m.stub IS NOT NULL";
const COLUMNS = `m.seq, m.parent, m.tokens, m.tokensThrough, m.summaryDue, ${AS_STUB}, iif(${AS_STUB}, m.stub, m.body)`;

/** A page ends at a summary, since the loop reads no further. */
const CHAIN = `
  WITH RECURSIVE chain(seq, parent, tokens, tokensThrough, summaryDue, isStub, body) AS (
    SELECT ${COLUMNS} FROM messages m WHERE seq = ?1
    UNION ALL
    SELECT ${COLUMNS} FROM messages m JOIN chain ON m.seq = chain.parent WHERE chain.summaryDue IS NULL
    LIMIT ?2
  ) SELECT * FROM chain`;

/** Results that lie more than `wholeTokens` before the tip come as their stubs, if they have one. */
export function* newestFirst({ storage }: ThreadStore, tip: Tip, wholeTokens?: number): Generator<Entry> {
  let stubsBefore: number | undefined;
  for (let next = tip, size = FIRST_PAGE; next !== null; size = LATER_PAGES) {
    const rows: ChainRow[] = storage.sql.exec<ChainRow>(CHAIN, next, size, stubsBefore ?? 0).toArray();
    if (wholeTokens !== undefined) stubsBefore ??= (rows[0]?.tokensThrough ?? 0) - wholeTokens;
    for (const { body, parent, isStub, ...row } of rows)
      yield { ...row, isStub: Boolean(isStub), message: JSON.parse(body) };
    next = rows.at(-1)?.parent ?? null;
  }
}

const messageRows = rowsBy(messages, messages.seq);
const selectLastSeq = prepared((db) => db.select({ seq: max(messages.seq) }).from(messages));
const selectById = prepared((db) =>
  db
    .select({ seq: messages.seq })
    .from(messages)
    .where(eq(messages.id, param("id")))
    .limit(1),
);

export function findMessage(thread: ThreadStore, seq: number): Message | undefined {
  const row = messageRows.find(thread, seq);
  return row && JSON.parse(row.body);
}

/** The run that brought a conversation's last question, of those that `edits` leave in it. */
export function questionRunAt(thread: ThreadStore, tip: Tip, edits: MessageEdit[]): string | null {
  for (const { message } of newestFirst(thread, tip)) {
    if (message.type !== "human" || edits.some(({ id }) => id === message.id)) continue;
    // Editing an earlier message stores this one again, under another run.
    const isSame = and(eq(messages.id, message.id), eq(messages.body, JSON.stringify(message)));
    const stored = thread.db.select({ runId: messages.runId }).from(messages).where(isSame);
    return stored.orderBy(messages.seq).get()?.runId ?? null;
  }
  return null;
}

export function subAgentTip({ db }: ThreadStore, scope: string): Tip {
  const newest = db.select({ seq: messages.seq }).from(messages).where(eq(messages.scope, scope));
  return newest.orderBy(desc(messages.seq)).limit(1).get()?.seq ?? null;
}

export function sizeAt(thread: ThreadStore, tip: Tip): { tokensThrough: number; bytesThrough: number } {
  const row = tip === null ? undefined : messageRows.find(thread, tip);
  return row ?? { tokensThrough: 0, bytesThrough: 0 };
}

export interface Author {
  runId: string | null;
  scope?: string;
}

/** Stores messages after `tip`, one row each, and returns their numbers. */
export function appendMessages(thread: ThreadStore, tip: Tip, added: Message[], author: Author): number[] {
  let { tokensThrough, bytesThrough } = sizeAt(thread, tip);
  let parent = tip;
  indexItems(thread, added);
  return added.map((message) => {
    const body = JSON.stringify(message);
    const bytes = byteLength(body);
    if (bytes > LIMITS.messageBytes) {
      throw new ApiError("too_large", `A message passed the limit of ${formatBytes(LIMITS.messageBytes)}.`);
    }
    const tokens = estimateMessageTokens(message);
    tokensThrough += tokens;
    bytesThrough += bytes;
    const hasStub = message.type === "tool" && message.name !== loadSkill.name && bytes > STUB_FROM_BYTES;
    const stub = hasStub ? JSON.stringify(stubOf(message)) : undefined;
    const row = { ...author, parent, id: message.id, tokens, tokensThrough, bytesThrough, body, stub };
    messageRows.insert(thread, row);
    parent = Number(selectLastSeq(thread).get()?.seq);
    return parent;
  });
}

const callsOf = (message: Message): unknown =>
  message.type === "ai" ? message.tool_calls.map(({ id, name, args }) => [id, name, args]) : [];

/** Some clients send the whole history back with each turn. Our copy, which has the metadata, stays. */
const saysTheSame = (a: Message, b: Message): boolean =>
  a.type === b.type && isEqual(a.content, b.content) && isEqual(callsOf(a), callsOf(b));

function applyEdits(conversation: Message[], edits: MessageEdit[]): Message[] {
  const byId = new Map(conversation.map((message) => [message.id, message]));
  for (const edit of edits) {
    const known = byId.get(edit.id);
    if (edit.type === "remove") byId.delete(edit.id);
    else if (!known || !saysTheSame(known, edit)) byId.set(edit.id, edit);
  }
  return [...byId.values()];
}

/** Applies a client's messages: a new id is appended and a known one is replaced. Returns the new tip. */
export function editConversation(thread: ThreadStore, tip: Tip, edits: MessageEdit[], author: Author): Tip {
  const isKnown = ({ id }: MessageEdit): boolean => selectById(thread).get({ id }) !== undefined;
  if (!edits.some(isKnown)) return appendMessages(thread, tip, applyEdits([], edits), author).at(-1) ?? tip;

  // Older checkpoints still lead through the old rows, so all from the first change on is written anew.
  const stored = [...newestFirst(thread, tip)].reverse();
  const edited = applyEdits(
    stored.map(({ message }) => message),
    edits,
  );
  const firstChange = stored.findIndex(({ message }, index) => message !== edited[index]);
  const shared = firstChange === -1 ? stored.length : firstChange;
  const base = stored[shared - 1]?.seq ?? null;
  return appendMessages(thread, base, edited.slice(shared), author).at(-1) ?? base;
}
