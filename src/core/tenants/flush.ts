import { logError } from "../platform/log.ts";
import type { ChainHead } from "./audit-chain.ts";
import { eraseThread, unerasedThreads } from "./erase-threads.ts";
import { FLUSH_DELAY_MS, flushSoon, sendQueued } from "./outbox.ts";
import { collectCommitted, lastStagedAt } from "./staged-events.ts";
import { readProfile, type TenantStore } from "./store.ts";

const MAX_RETRY_MS = 10_000;

async function flushOnce(tenant: TenantStore): Promise<ChainHead> {
  await collectCommitted(tenant);
  for (const deletion of unerasedThreads(tenant)) {
    await sendQueued(tenant);
    await eraseThread(tenant, deletion);
  }
  const { chain } = readProfile(tenant);
  await sendQueued(tenant);
  return chain;
}

/** Resolves once Postgres has the records of all that happened before the call, and gives the chain's head then. */
export async function flushRecords(tenant: TenantStore): Promise<ChainHead> {
  const { flush } = tenant;
  while (flush.running) await flush.running;
  flush.running = flushOnce(tenant).finally(() => {
    flush.running = undefined;
  });
  return flush.running;
}

/** The alarm's job, which is `work` and then to set the next alarm, since the platform gives up after a few retries. */
export async function runAlarm(tenant: TenantStore, work: () => Promise<void>): Promise<void> {
  const { flush } = tenant;
  const tenant_id = readProfile(tenant).id;
  flush.scheduled = false;
  try {
    await work();
    flush.failures = 0;
  } catch (error) {
    if (flush.failures++ === 0) logError("outbox_waiting", error, { tenant_id });
    flush.scheduled = false;
    return flushSoon(tenant, Math.min(FLUSH_DELAY_MS * 2 ** flush.failures, MAX_RETRY_MS));
  }
  // A staged event's change may still be committed. Each wait is twice the last, and a new record cuts it short.
  const stagedAt = lastStagedAt(tenant);
  if (stagedAt !== undefined && !flush.scheduled)
    await tenant.storage.setAlarm(Date.now() + Math.max(Date.now() - stagedAt, FLUSH_DELAY_MS));
}
