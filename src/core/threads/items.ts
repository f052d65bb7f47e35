// The files and handles that a thread's messages refer to. The tenant's object keeps an index of them.
import { min } from "drizzle-orm";
import { isPlainObject, uniqBy } from "es-toolkit";
import { Id } from "../../shared/common.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import { parseJsonObject } from "../platform/json.ts";
import type { MessageEdit } from "../protocol/input.ts";
import type { ItemUse } from "../tenants/records.ts";
import { checkpoints } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import type { ThreadStore } from "./store.ts";

/** How deep a tool's arguments and results keep such ids, as in `widget.data.result_id`. */
const DEPTH = 3;

function* fieldsIn(value: unknown, depth: number): Generator<[name: string, value: unknown]> {
  if (depth === 0 || !(isPlainObject(value) || Array.isArray(value))) return;
  for (const field of Object.entries(value)) {
    yield field;
    yield* fieldsIn(field[1], depth - 1);
  }
}

/** A result's rows may hold any number of ids, so only the fields that are known to name an item count. */
function namedInResult(content: string): unknown[] {
  const { rows, file, files, ...result } = parseJsonObject(content) ?? {};
  const handles = [...fieldsIn(result, DEPTH)].filter(([name]) => name === "result_id").map(([, id]) => id);
  return [...handles, ...[file, files].flat().map((made) => isPlainObject(made) && made.id)];
}

function namedIn(message: MessageEdit): unknown[] {
  switch (message.type) {
    case "remove":
      return [];
    case "tool":
      return namedInResult(textOf(message.content));
    case "ai":
      return message.tool_calls.flatMap(({ args }) => [...fieldsIn(args, DEPTH)].map(([, value]) => value));
    default:
      return [message.content]
        .flat()
        .map((block) => typeof block !== "string" && block.type === "file" && block.file_id);
  }
}

const ID_CHARS = 36;

/** Some of the ids may be of no file or handle. */
function itemsIn(message: MessageEdit): ItemUse[] {
  const isHeld = message.type !== "ai";
  return namedIn(message).flatMap((id) => {
    const itemId = typeof id === "string" && id.length === ID_CHARS && Id.safeParse(id).data;
    return itemId ? { itemId, isHeld } : [];
  });
}

const distinct = (items: ItemUse[]): ItemUse[] =>
  uniqBy(items, ({ itemId, isHeld }) => `${itemId} ${isHeld}`);

/** Call it in the transaction that stores the messages. */
export function indexItems(thread: ThreadStore, messages: MessageEdit[]): void {
  const items = distinct(messages.flatMap(itemsIn));
  if (items.length > 0) enqueue(thread, { kind: "items", items });
}

/** Every message of every branch and sub-agent, one at a time. */
export function* storedMessages({ storage }: ThreadStore): Generator<Message> {
  for (const { body } of storage.sql.exec<{ body: string }>("SELECT body FROM messages"))
    yield JSON.parse(body);
}

/** For a thread that was stored before the index was kept. */
export function readItems(thread: ThreadStore): { items: ItemUse[]; origin: string | undefined } {
  const items = Array.from(storedMessages(thread), itemsIn);
  const first = thread.db
    .select({ id: min(checkpoints.id) })
    .from(checkpoints)
    .get();
  return { items: distinct(items.flat()), origin: first?.id ?? undefined };
}
