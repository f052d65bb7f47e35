// What the user and the agent have said in a thread, for the tenant's search index.
import { textOf } from "../../shared/messages.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import type { NewText } from "../tenants/thread-texts.ts";
import { findCheckpoint } from "./checkpoints.ts";
import { findMessage } from "./messages.ts";
import { findState, type ThreadStore } from "./store.ts";

/** The tenant's object indexes a page without a break, and every request of the team waits for it. */
const PAGE_CHARS = 200_000;

const BRANCH = `
  WITH RECURSIVE chain(seq, parent) AS (
    SELECT seq, parent FROM messages WHERE seq = ?
    UNION ALL
    SELECT m.seq, m.parent FROM messages m JOIN chain ON m.seq = chain.parent
  ) SELECT seq FROM chain ORDER BY seq`;

export const NO_TEXT: NewText = { replacesAll: true, texts: [], through: 0, hasMore: false };

export function textAfter(thread: ThreadStore, after: number): NewText {
  const tip = findCheckpoint(thread, findState(thread)?.head)?.lastMessage ?? null;
  const branch = Array.from(thread.storage.sql.exec<{ seq: number }>(BRANCH, tip), ({ seq }) => seq);
  const start = branch.indexOf(after) + 1;
  const texts: string[] = [];
  let [through, chars] = [start > 0 ? after : 0, 0];
  for (const seq of branch.slice(start)) {
    if (chars >= PAGE_CHARS) break;
    through = seq;
    const message = findMessage(thread, seq);
    if (message?.type !== "human" && message?.type !== "ai") continue;
    // A snippet may cut a secret from the words that give it away, and release 0.1.0 stored messages as they came.
    const text = hideInText(textOf(message.content));
    texts.push(text);
    chars += text.length;
  }
  return { replacesAll: start === 0, texts, through, hasMore: through !== (tip ?? 0) };
}
