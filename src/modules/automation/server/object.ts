import { DurableObject } from "cloudflare:workers";
import migrations from "virtual:migrations/scheduler";
import { min } from "drizzle-orm";
import type { Env } from "../../../core/platform/env.ts";
import { logError } from "../../../core/platform/log.ts";
import { migrateObject, objectDatabase } from "../../../core/platform/object-database.ts";
import { type OperationsOf, operationsOf } from "../../../core/platform/operations.ts";
import { withReceipt } from "../../../core/platform/receipts.ts";
import { type Call, remote } from "../../../core/platform/remote.ts";
import type { Registry } from "../../../core/tenants/registry.ts";
import type { RunNotice } from "../../../shared/run-notice.ts";
import { addCron, changeCron, listCrons, noteCronRun, removeCron, requireCron } from "./crons.ts";
import { sendDueDeliveries } from "./deliveries.ts";
import { startDueRuns } from "./due-runs.ts";
import { crons, deliveries } from "./object-schema.ts";
import { flushOutbox, hasEventsWaiting } from "./outbox.ts";
import type { SchedulerStore } from "./store.ts";
import * as triggers from "./triggers.ts";
import * as webhooks from "./webhooks.ts";

const RETRY_MS = 5000;

/** The scheduler's RPC methods. Each takes the store as its first argument, and runs once, in one transaction. */
const operations = {
  addCron,
  changeCron,
  listCrons,
  noteCronRun,
  removeCron,
  requireCron,
  ...triggers,
  ...webhooks,
};

type Operations = typeof operations;
type Operation = (store: SchedulerStore, ...args: unknown[]) => unknown;

/** Makes the class of the scheduler object: one per tenant, asleep until a run or a delivery is due. */
export function defineScheduler(registry: Registry) {
  return class extends DurableObject<Env> {
    readonly #store: SchedulerStore;

    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env);
      this.#store = { db: objectDatabase(ctx.storage), env, ...registry };
      void ctx.blockConcurrencyWhile(() => migrateObject(this.#store.db, migrations));
    }

    async #setAlarm(notBefore = 0): Promise<void> {
      const times = [crons, deliveries]
        .flatMap(
          (table) =>
            this.#store.db
              .select({ at: min(table.dueAt) })
              .from(table)
              .get()?.at ?? [],
        )
        .map(Date.parse);
      if (hasEventsWaiting(this.#store)) times.push(Date.now());
      if (times.length > 0) await this.ctx.storage.setAlarm(Math.max(Math.min(...times), notBefore));
    }

    async #change<T>(change: () => T): Promise<T> {
      const result = this.ctx.storage.transactionSync(change);
      await this.#setAlarm();
      // Flush now, so that the caller can find its change in the audit log. If this fails, the alarm retries.
      await flushOutbox(this.#store).catch((error: unknown) => logError("scheduler_waiting", error));
      return result;
    }

    perform(call: Call, name: keyof Operations, args: unknown[]) {
      const operation = operations[name] as Operation;
      return this.#change(() => withReceipt(this.ctx.storage, call, () => operation(this.#store, ...args)));
    }

    notify(notices: RunNotice[]) {
      return this.#change(() => webhooks.notify(this.#store, notices));
    }

    hasWebhook(url: string) {
      return webhooks.hasWebhook(this.#store, url);
    }

    async erase() {
      await this.ctx.storage.deleteAll();
      // Recreate the tables, because an interrupted deletion is retried.
      await migrateObject(this.#store.db, migrations);
    }

    override async alarm() {
      const outcomes = await Promise.allSettled(
        [flushOutbox, startDueRuns, sendDueDeliveries].map((job) => job(this.#store)),
      );
      const failure = outcomes.find((outcome) => outcome.status === "rejected");
      if (failure) logError("scheduler_waiting", failure.reason);
      await this.#setAlarm(failure ? Date.now() + RETRY_MS : 0);
    }
  };
}

type SchedulerObject = InstanceType<ReturnType<typeof defineScheduler>>;

export type SchedulerStub = { erase(): Promise<void> } & OperationsOf<SchedulerStore, Operations>;

export function schedulerOf(env: Env, tenantId: string): SchedulerStub {
  const object = remote<SchedulerObject>(env.SCHEDULERS, tenantId, { perform: true });
  return { ...operationsOf<SchedulerStore, Operations>(operations, object), erase: () => object.erase() };
}
