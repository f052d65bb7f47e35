import { pMapIterable } from "p-map";
import type { JsonObject } from "../../../shared/common.ts";
import { THREAD_ROUTES } from "../../../shared/routes/threads.ts";
import type { Thread, ThreadSearch } from "../../../shared/threads.ts";
import { requireTopLevelAgent } from "../../engine/agents.ts";
import { implement, type MemberContext } from "../../http/route.ts";
import { newId } from "../../platform/ids.ts";
import { jsonPieces, selectFields } from "../../platform/json.ts";
import { readEdits } from "../../protocol/input.ts";
import { type ThreadEntry, withSummary } from "../../tenants/thread-index.ts";
import type { FoundThread } from "../../tenants/thread-search.ts";
import { type Binding, bindingOf } from "../binding.ts";
import { jsonStream, messagePages, type OpenThread, openOwnThread, openThread, threadOf } from "../open.ts";
import { bodyOf } from "../streams.ts";
import type { ThreadSnapshot } from "../views.ts";

const SNAPSHOTS_AT_ONCE = 6;

/** As in `values.messages[0]`. */
const DEPTH_OF_MESSAGES = 3;

const NO_SNAPSHOT: ThreadSnapshot = { values: {}, interrupts: {} };

function threadView(stored: FoundThread, { summary, values, interrupts }: ThreadSnapshot): Thread {
  const entry = summary ? withSummary(stored, summary) : stored;
  return {
    thread_id: entry.id,
    user_id: entry.userId,
    shared: entry.shared,
    status: entry.status,
    metadata: entry.metadata,
    config: {},
    values,
    interrupts,
    created_at: entry.createdAt,
    updated_at: entry.updatedAt,
    state_updated_at: entry.stateUpdatedAt,
    snippet: stored.snippet,
  };
}

export const readThread = async ({ entry, object }: OpenThread): Promise<Thread> =>
  threadView(entry, await object.snapshot());

/** Writing `graph_id` in the metadata binds the thread to that agent. */
function bindingIn({ catalog }: MemberContext, { graph_id }: JsonObject): Binding | undefined {
  return graph_id === undefined ? undefined : bindingOf(requireTopLevelAgent(catalog, String(graph_id)).id);
}

/** In a function of its own, so that one thread can be freed before the next is read. */
async function* longThreadJson(
  thread: OpenThread,
  select: ThreadSearch["select"],
  separator: string,
): AsyncGenerator<string> {
  yield separator;
  yield* jsonPieces(selectFields(await readThread(thread), select), DEPTH_OF_MESSAGES);
}

/** A page of threads may not fit in memory. Short ones are read ahead, and a long one when its turn comes. */
async function* threadsJson(
  c: MemberContext,
  entries: ThreadEntry[],
  select: ThreadSearch["select"],
): AsyncGenerator<string> {
  const readAhead = pMapIterable(
    entries.map((entry) => threadOf(c, entry)),
    async (thread) => ({ thread, snapshot: await thread.object.snapshotIfShort() }),
    { concurrency: SNAPSHOTS_AT_ONCE, backpressure: 2 * SNAPSHOTS_AT_ONCE },
  );
  let separator = "";
  yield "[";
  for await (const { thread, snapshot } of readAhead) {
    if (snapshot) yield separator + JSON.stringify(selectFields(threadView(thread.entry, snapshot), select));
    else yield* longThreadJson(thread, select, separator);
    separator = ",";
  }
  yield "]";
}

export const threadRoutes = implement(THREAD_ROUTES, {
  createThread: async (c) => {
    const { actor, body } = c;
    const { metadata } = body;
    const binding = bindingIn(c, metadata);
    const edits = readEdits(
      ...(body.supersteps ?? []).flatMap(({ updates }) => updates.map(({ values }) => values)),
    );
    const fields = { id: body.thread_id ?? newId(), incarnation: newId(), metadata, temporary: false };
    const { entry, created } = await c.tenant.createThread(actor, {
      ...fields,
      mayExist: body.if_exists === "do_nothing",
    });
    // The thread's object is not made until something has to be kept in it.
    if (created && !binding && edits.length === 0) return threadView(entry, NO_SNAPSHOT);

    const thread = threadOf(c, entry);
    if (created && binding) await thread.object.bind(thread.address, binding);
    if (created && edits.length > 0)
      await thread.object.writeState({ address: thread.address, actor, edits });
    return readThread(thread);
  },

  searchThreads: async (c) => {
    const { select, query } = c.body;
    if (query) await c.tenant.indexTexts(c.actor.userId);
    const entries = await c.tenant.searchThreads(c.actor, c.body);
    const needsObjects = !select?.length || select.includes("values") || select.includes("interrupts");
    if (needsObjects) return jsonStream(bodyOf(() => threadsJson(c, entries, select)));
    return entries.map((entry) => selectFields(threadView(entry, NO_SNAPSHOT), select));
  },

  countThreads: async ({ tenant, actor, body }) => {
    if (body.query) await tenant.indexTexts(actor.userId);
    return tenant.countThreads(actor, body);
  },

  getThread: async (c) => readThread(await openThread(c)),

  updateThread: async (c) => {
    const binding = bindingIn(c, c.body.metadata);
    const thread = threadOf(c, await c.tenant.updateThread(c.actor, c.params.thread_id, c.body.metadata));
    if (binding) await thread.object.bind(thread.address, binding);
    return readThread(thread);
  },

  deleteThread: async (c) => {
    const { object, address } = await openOwnThread(c);
    await c.tenant.indexThreads();
    await object.delete(address, c.actor);
    // The thread has gone. If the rest fails now, the tenant's alarm logs that and finishes it.
    await c.tenant.finishDeletions().catch(() => {});
  },

  copyThread: async (c) => {
    const source = await openThread(c);
    await c.tenant.indexThreads();
    const outline = await source.object.outline();
    const target = threadOf(c, await c.tenant.createCopy(c.actor, source.entry.id));
    for await (const rows of outline ? messagePages(source.object, outline) : [])
      await target.object.addMessages(rows);
    if (outline) await target.object.adoptOutline(target.address, outline);
    return readThread(target);
  },

  shareThread: async (c) =>
    readThread(threadOf(c, await c.tenant.shareThread(c.actor, c.params.thread_id, true))),

  unshareThread: async (c) =>
    readThread(threadOf(c, await c.tenant.shareThread(c.actor, c.params.thread_id, false))),
});
