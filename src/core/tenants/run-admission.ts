import { count, eq } from "drizzle-orm";
import { ApiError } from "../../shared/errors.ts";
import { plural } from "../../shared/text.ts";
import { mostMicros, type Price } from "../models/prices.ts";
import type { Actor } from "../platform/actor.ts";
import { prepared } from "../platform/prepared.ts";
import { addToCounter, type Counter, readCounter } from "./counters.ts";
import { allowancesOf, requireMicros } from "./credits.ts";
import { SHORTEST_OUTPUT } from "./model-calls.ts";
import { threads } from "./object-schema.ts";
import { secondsToNext } from "./quotas.ts";
import { limitsOf, readProfile, type TenantStore } from "./store.ts";
import { ensureThread, getThread, type ThreadEntry } from "./thread-index.ts";

const RUNS: Counter = { name: "runs", per: "minute" };

/** How long an admitted run counts as under way before its thread has said that it is. */
const STARTING_MS = 5000;

/** No agent's prompt is shorter, so a balance that cannot pay for this much is as good as empty. */
const SHORTEST_INPUT = 300;

export interface RunTicket {
  threadId: string;
  /** How to make the thread if there is none. */
  create?: { temporary: boolean };
  /** The platform model's price, if there is one and the run starts by asking a model. */
  price?: Price;
}

const countBusy = prepared((db) =>
  db.select({ total: count() }).from(threads).where(eq(threads.status, "busy")),
);

function requireCapacity(tenant: TenantStore, entry: ThreadEntry, limit: number): void {
  const { starting } = tenant;
  for (const [id, until] of starting) if (until < Date.now()) starting.delete(id);
  // A thread has one run under way however many wait behind it.
  if (entry.status === "busy" || starting.has(entry.id)) return;
  const busy = countBusy(tenant).get()?.total ?? 0;
  if (busy + starting.size >= limit) {
    throw new ApiError("rate_limited", `The team is at its limit of ${plural(limit, "run")} at once.`, {
      retryAfterSeconds: 1,
    });
  }
  starting.set(entry.id, Date.now() + STARTING_MS);
}

/** Finds or makes a new run's thread, provided that the tenant may start another run. */
export function threadForRun(
  tenant: TenantStore,
  actor: Actor,
  { threadId, create, price }: RunTicket,
): ThreadEntry {
  const entry = create
    ? ensureThread(tenant, actor, threadId, create.temporary)
    : getThread(tenant, actor, threadId);
  const profile = readProfile(tenant);
  const { runs_per_minute, concurrent_runs } = limitsOf(profile);
  if (price && !profile.provider) {
    requireMicros(allowancesOf(tenant, actor), mostMicros(price, SHORTEST_INPUT, SHORTEST_OUTPUT));
  }
  if (readCounter(tenant, RUNS) >= runs_per_minute) {
    throw new ApiError(
      "rate_limited",
      `The team is at its limit of ${plural(runs_per_minute, "run")} a minute.`,
      {
        retryAfterSeconds: secondsToNext(60),
      },
    );
  }
  requireCapacity(tenant, entry, concurrent_runs);
  addToCounter(tenant, RUNS, 1);
  return entry;
}

/** The first attempt may have been counted, so this one takes its place. At worst, one run goes uncounted. */
export function threadForRunAgain(tenant: TenantStore, actor: Actor, ticket: RunTicket): ThreadEntry {
  if (readCounter(tenant, RUNS) > 0) addToCounter(tenant, RUNS, -1);
  return threadForRun(tenant, actor, ticket);
}
