import { ThreadSearch } from "../../shared/threads.ts";
import type { ThreadReader } from "../engine/tool.ts";
import type { Actor } from "../platform/actor.ts";
import { tenantStub } from "../tenants/object.ts";
import { readState, type ThreadStore } from "./store.ts";
import { threadStub } from "./stub.ts";
import { threadSnapshot } from "./views.ts";

const MATCHES = 20;

/** The threads that an actor could open by hand: their own, and those that are shared. */
export function threadReader(thread: ThreadStore, actor: Actor): ThreadReader {
  const { env } = thread;
  const tenant = () => tenantStub(env, actor.tenantId);
  return {
    async search(query) {
      const found = await Promise.all(
        ["mine", "shared"].map((scope) =>
          tenant().searchThreads(
            actor,
            ThreadSearch.parse({ scope, query, limit: MATCHES, sort_by: "updated_at" }),
          ),
        ),
      );
      return found.flat().map(({ id, metadata, updatedAt }) => ({
        thread_id: id,
        title: metadata.title,
        updated_at: updatedAt,
      }));
    },
    async messages(threadId) {
      if (!threadId || threadId === readState(thread).address.threadId)
        return threadSnapshot(thread).values.messages ?? [];
      const { incarnation } = await tenant().readableThread(actor, threadId);
      const { values } = await threadStub(env, {
        tenantId: actor.tenantId,
        threadId,
        incarnation,
      }).snapshot();
      return values.messages ?? [];
    },
  };
}
