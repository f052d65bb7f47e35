import { DurableObject } from "cloudflare:workers";
import migrations from "virtual:migrations/tenant";
import { Mutex } from "es-toolkit";
import { ApiError, isApiError } from "../../shared/errors.ts";
import type { Actor } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import { logError } from "../platform/log.ts";
import { migrateObject, objectDatabase } from "../platform/object-database.ts";
import { type OperationsOf, operationsOf } from "../platform/operations.ts";
import { withReceipt } from "../platform/receipts.ts";
import { type Call, type Remote, remote } from "../platform/remote.ts";
import type { Workspace } from "../platform/workspace.ts";
import { cleanUpThreads } from "./deleted-threads.ts";
import { flushRecords, runAlarm } from "./flush.ts";
import { refreshNames } from "./names.ts";
import { type Operations, operations } from "./operations.ts";
import { flushSoon } from "./outbox.ts";
import { createTenant, type TenantSetup } from "./profile.ts";
import type { DeletedThread } from "./records.ts";
import type { Registry } from "./registry.ts";
import { retries } from "./retries.ts";
import { readProfile, type TenantStore } from "./store.ts";
import { changedBatch, changedFor, indexTexts, type ReadText } from "./thread-texts.ts";
import { hasUnindexedThreads, indexSomeThreads, type ReadItems } from "./unindexed-threads.ts";

type Operation = (tenant: TenantStore, ...args: unknown[]) => unknown;

/** What the tenant's object needs of the layers above it. */
export interface TenantParts extends Registry {
  readItems: ReadItems;
  readText: ReadText;
  cleanUpThread(thread: DeletedThread): Promise<void>;
  workspaceOf(actor: Actor): Workspace;
}

/** One per tenant: what every request needs to know, one short hop away. */
export abstract class TenantObject extends DurableObject<Env> {
  readonly #parts: TenantParts;
  readonly #cleaning = new Mutex();
  readonly #indexing = new Mutex();
  readonly #store: TenantStore;
  /** Anyone can name a tenant in a made-up key, so nothing is stored until one is created. */
  #exists: boolean;
  #rebuilding: Promise<boolean> | undefined;

  constructor(ctx: DurableObjectState, env: Env, parts: TenantParts) {
    super(ctx, env);
    this.#parts = parts;
    const { storage } = ctx;
    this.#store = {
      db: objectDatabase(storage),
      storage,
      env,
      tools: parts.toolkit.tools,
      flush: { failures: 0, scheduled: false },
      names: { running: Promise.resolve(undefined), dueAt: 0 },
      starting: new Map(),
    };
    this.#exists =
      storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'profile'").toArray().length > 0;
    if (this.#exists) void ctx.blockConcurrencyWhile(() => migrateObject(this.#store.db, migrations));
  }

  #atomically<T>(change: (tenant: TenantStore) => T): T {
    if (!this.#exists) throw new ApiError("no_such_tenant", "There is no such tenant.");
    try {
      return this.ctx.storage.transactionSync(() => change(this.#store));
    } catch (error) {
      // An alarm that was set in the transaction may have gone with it.
      this.#store.flush.scheduled = false;
      throw error;
    }
  }

  async create(call: Call, setup: TenantSetup) {
    await migrateObject(this.#store.db, migrations);
    this.#exists = true;
    return this.#atomically((tenant) => withReceipt(tenant.storage, call, () => createTenant(tenant, setup)));
  }

  perform(call: Call, name: keyof Operations, args: unknown[]) {
    const retry = retries[name];
    const operation = ((call.isRetry && retry) || operations[name]) as Operation;
    return this.#atomically((tenant) =>
      retry
        ? operation(tenant, ...args)
        : withReceipt(tenant.storage, call, () => operation(tenant, ...args)),
    );
  }

  async flush() {
    return this.#exists ? flushRecords(this.#store) : undefined;
  }

  /** Flushes, and resolves once nothing is left of the threads that have been deleted. */
  async finishDeletions() {
    await this.flush();
    await this.#cleaning.acquire();
    try {
      if (this.#exists) await cleanUpThreads(this.#store, this.#parts.cleanUpThread);
    } finally {
      this.#cleaning.release();
    }
  }

  /** Resolves once the index of files and handles covers every thread. */
  async indexThreads() {
    while (this.#exists && hasUnindexedThreads(this.#store))
      await indexSomeThreads(this.#store, this.#parts.readItems);
  }

  /** Resolves once a search by this user would see all that has been said so far. */
  async indexTexts(userId: string) {
    await this.#indexTexts((tenant) => changedFor(tenant, userId));
  }

  /** Says how many threads it took in. */
  async #indexTexts(choose: (tenant: TenantStore) => string[]): Promise<number> {
    await this.#indexing.acquire();
    try {
      const ids = this.#exists && !readProfile(this.#store).closing ? choose(this.#store) : [];
      await indexTexts(this.#store, this.#parts.readText, ids);
      return ids.length;
    } finally {
      this.#indexing.release();
    }
  }

  async refreshNames() {
    const sources = this.#parts.modules.flatMap(({ names }) => names ?? []);
    return this.#exists ? refreshNames(this.#store, sources) : undefined;
  }

  /** Says whether it succeeded. A failure is not retried in this object's life, so the tables stay readable as they were. */
  async rebuildTables(actor: Actor) {
    this.#rebuilding ??= this.#rebuild(this.#parts.workspaceOf(actor)).then(
      () => {
        this.#rebuilding = undefined;
        return true;
      },
      (error) => {
        logError("tables_not_rebuilt", error);
        return false;
      },
    );
    return this.#rebuilding;
  }

  async #rebuild(workspace: Workspace): Promise<void> {
    for (const { rebuild } of this.#parts.modules) await rebuild?.(workspace);
  }

  /** Deletes all of the object's storage, in one step. */
  async erase() {
    this.#exists = false;
    await this.#store.flush.running?.catch(() => {});
    await this.#store.names.running;
    await this.#indexTexts(() => []);
    await this.ctx.storage.deleteAll();
  }

  override async alarm() {
    if (!this.#exists) return;
    await runAlarm(this.#store, async () => {
      await this.finishDeletions();
      // A search may be catching up on thousands of threads, and the next flush must not wait for that.
      if (!this.#indexing.isLocked && (await this.#indexTexts(changedBatch)) > 0 && this.#exists)
        flushSoon(this.#store);
      if (!this.#exists || !hasUnindexedThreads(this.#store)) return;
      await indexSomeThreads(this.#store, this.#parts.readItems);
      flushSoon(this.#store);
    });
    const { flush, names } = this.#store;
    if (flush.failures === 0 && names.dueAt < Date.now()) await this.refreshNames();
  }
}

export type TenantStub = Pick<
  Remote<TenantObject>,
  | "create"
  | "flush"
  | "finishDeletions"
  | "indexThreads"
  | "indexTexts"
  | "refreshNames"
  | "rebuildTables"
  | "erase"
> &
  OperationsOf<TenantStore, Operations>;

export function tenantStub(env: Env, tenantId: string): TenantStub {
  const object = remote<TenantObject>(env.TENANTS, tenantId, { create: true, perform: true });
  return Object.assign(operationsOf<TenantStore, Operations>(operations, object), {
    create: (setup: TenantSetup) => object.create(setup),
    flush: () => object.flush(),
    finishDeletions: () => object.finishDeletions(),
    indexThreads: () => object.indexThreads(),
    indexTexts: (userId: string) => object.indexTexts(userId),
    refreshNames: () => object.refreshNames(),
    rebuildTables: (actor: Actor) => object.rebuildTables(actor),
    erase: () => object.erase(),
  });
}

/** For a call to a tenant that may have been deleted, or may never have existed. */
export function ignoreMissingTenant(error: unknown): undefined {
  if (!isApiError(error) || error.code !== "no_such_tenant") throw error;
  return undefined;
}
