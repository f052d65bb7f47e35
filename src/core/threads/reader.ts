import { ApiError } from "../../shared/errors.ts";
import type { ThreadReader } from "../engine/tool.ts";
import { tenantStub } from "../tenants/object.ts";
import { type RunRow, readState, type ThreadStore } from "./store.ts";
import { threadStub } from "./stub.ts";
import { threadSnapshot } from "./views.ts";

/**
 * The threads that a run's user could open by hand: their own, and those that are shared. If others can read what the
 * run says, only the shared ones. A thread may be shared at any moment, so that is asked last, and every time.
 */
export function threadReader(thread: ThreadStore, { actor, options }: RunRow): ThreadReader {
  const { env } = thread;
  const ownId = readState(thread).address.threadId;
  const tenant = () => tenantStub(env, actor.tenantId);
  // The answer of a schedule or a trigger goes to the team's webhooks, as does that of a run that names one.
  const hasOtherReaders = async (): Promise<boolean> =>
    Boolean(options.startedBy ?? options.webhook ?? (await tenant().sharerOf(ownId)));
  return {
    hasOtherReaders,
    async search(query, limit) {
      if (query) await tenant().indexTexts(actor.userId);
      const sharedOnly = await hasOtherReaders();
      const found = await tenant().searchReadable(actor, { query, sharedOnly, except: ownId, limit });
      const threads = found.map(({ id, metadata, updatedAt, snippet }) => ({
        thread_id: id,
        title: metadata.title,
        updated_at: updatedAt,
        snippet,
      }));
      return { threads, sharedOnly };
    },
    async messages(threadId) {
      if (!threadId || threadId === ownId) return threadSnapshot(thread).values.messages ?? [];
      const { incarnation, shared } = await tenant().readableThread(actor, threadId);
      const address = { tenantId: actor.tenantId, threadId, incarnation };
      const { values } = await threadStub(env, address).snapshot();
      if (shared || !(await hasOtherReaders())) return values.messages ?? [];
      throw new ApiError(
        "forbidden",
        "That chat is private, and others can read this run. The user can share it, or ask in a private chat.",
      );
    },
  };
}
