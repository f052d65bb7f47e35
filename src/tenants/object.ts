import { DurableObject } from "cloudflare:workers";
import migrations from "virtual:migrations/tenant";
import type { JsonObject } from "../api/common.ts";
import type { ThreadFilter, ThreadSearch } from "../api/threads.ts";
import type { Actor } from "../platform/actor.ts";
import { type Env, type Remote, remote } from "../platform/env.ts";
import { migrateObject, objectDatabase } from "../platform/object-database.ts";
import * as credentials from "./credentials.ts";
import * as members from "./members.ts";
import { enqueue, flushOnAlarm, flushOutbox } from "./outbox.ts";
import type { PostgresRecord } from "./records.ts";
import type { TenantStore } from "./store.ts";
import * as index from "./thread-index.ts";

/** One per tenant: what every request needs to know, one short hop away. */
export class Tenant extends DurableObject<Env> {
  readonly #store: TenantStore;
  /** Anyone can name a tenant in a made-up key, so nothing is stored until one is founded. */
  #exists: boolean;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const { storage } = ctx;
    this.#store = { db: objectDatabase(storage), storage, env, flush: { failures: 0, scheduled: false } };
    this.#exists =
      storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'profile'").toArray().length > 0;
    if (this.#exists) void ctx.blockConcurrencyWhile(() => migrateObject(this.#store.db, migrations));
  }

  #atomically<T>(change: (tenant: TenantStore) => T): T {
    try {
      return this.ctx.storage.transactionSync(() => change(this.#store));
    } catch (error) {
      // An alarm that was set in the transaction may have gone with it.
      this.#store.flush.scheduled = false;
      throw error;
    }
  }

  async found(id: string, name: string) {
    await migrateObject(this.#store.db, migrations);
    this.#exists = true;
    return this.#atomically((tenant) => members.foundTenant(tenant, id, name));
  }

  callerOf(hash: string) {
    return this.#exists ? credentials.callerOf(this.#store, hash) : undefined;
  }

  issueLink(actor: Actor) {
    return credentials.issueLink(this.#store, actor);
  }

  redeemLink(hash: string) {
    return this.#exists ? this.#atomically((tenant) => credentials.redeemLink(tenant, hash)) : undefined;
  }

  startSession(userId: string, method: credentials.SignInMethod) {
    return this.#exists
      ? this.#atomically((tenant) => credentials.startSession(tenant, userId, method))
      : undefined;
  }

  endSession(actor: Actor, id: string) {
    this.#atomically((tenant) => credentials.endSession(tenant, actor, id));
  }

  noteNewCredentials(userId: string, person: credentials.Caller["person"], keptId?: string) {
    if (this.#exists)
      this.#atomically((tenant) => members.noteNewCredentials(tenant, userId, person, keptId));
  }

  setActiveAgent(actor: Actor, agentId: string) {
    members.setActiveAgent(this.#store, actor, agentId);
  }

  createThread(actor: Actor, thread: index.NewThreadEntry) {
    return index.createThread(this.#store, actor, thread);
  }

  getThread(actor: Actor, id: string) {
    return index.getThread(this.#store, actor, id);
  }

  updateThread(actor: Actor, id: string, metadata: JsonObject) {
    return index.updateThread(this.#store, actor, id, metadata);
  }

  removeThread(address: index.ThreadAddress, by?: Actor) {
    this.#atomically((tenant) => index.removeThread(tenant, address, by));
  }

  searchThreads(actor: Actor, search: ThreadSearch) {
    return index.searchThreads(this.#store, actor, search);
  }

  countThreads(actor: Actor, filter: ThreadFilter) {
    return index.countThreads(this.#store, actor, filter);
  }

  acceptDelivery(from: index.ThreadAddress, batch: index.Delivery[]) {
    this.#atomically((tenant) => index.acceptDelivery(tenant, from, batch));
  }

  record(record: PostgresRecord) {
    enqueue(this.#store, record);
  }

  flush() {
    return flushOutbox(this.#store);
  }

  override alarm() {
    return flushOnAlarm(this.#store);
  }
}

export type TenantStub = Remote<Tenant>;

export const tenantStub = (env: Env, tenantId: string): TenantStub => remote<Tenant>(env.TENANTS, tenantId);
