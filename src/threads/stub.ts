import { type Env, remote } from "../platform/env.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import type { ThreadObject, ThreadStub } from "./object.ts";

/** The name starts with the tenant's id, so no tenant can address another's thread. */
export function threadStub(env: Env, { tenantId, threadId, incarnation }: ThreadAddress): ThreadStub {
  return remote<ThreadObject>(env.THREADS, `${tenantId}/${threadId}/${incarnation}`);
}
