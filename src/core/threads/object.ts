import { DurableObject } from "cloudflare:workers";
import migrations from "virtual:migrations/thread";
import type { ApprovalAnswer } from "../../shared/approvals.ts";
import { notFound } from "../../shared/errors.ts";
import type { CancelAction } from "../../shared/runs.ts";
import type { Subscription } from "../../shared/thread-events.ts";
import type { HistoryQuery } from "../../shared/threads.ts";
import type { Actor } from "../platform/actor.ts";
import type { Env } from "../platform/env.ts";
import { migrateObject, objectDatabase } from "../platform/object-database.ts";
import type { Call, Remote } from "../platform/remote.ts";
import { wireSeqBefore } from "../protocol/thread-events.ts";
import type { Registry } from "../tenants/registry.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import { admitRun, type NewRun } from "./admit.ts";
import type { Decider } from "./approvals.ts";
import type { Binding } from "./binding.ts";
import * as copy from "./copy.ts";
import { destroy } from "./destroy.ts";
import { EventLog } from "./event-log.ts";
import { answerApproval, approvalOf, proposalState } from "./inbox.ts";
import { readItems } from "./items.ts";
import * as maintenance from "./maintenance.ts";
import { deliver } from "./outbox.ts";
import { askToStop, recover, untilStopped } from "./runner.ts";
import { NO_TEXT, textAfter } from "./said.ts";
import { commitOnce, requireRun, type ThreadStore } from "./store.ts";
import { bodyOf, type StreamRequest, streamRun, waitForRun } from "./streams.ts";
import { subscribe } from "./subscriptions.ts";
import * as views from "./views.ts";

/**
 * Makes the class of the thread object: one per conversation, its only writer, next to its streams. Any method may be
 * called again after a restart, so one that is not safe to repeat takes a `Call` and keeps a receipt.
 */
export function defineThread({ catalog, toolkit }: Registry) {
  return class extends DurableObject<Env> {
    #store: ThreadStore | undefined;

    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env);
      const { storage } = ctx;
      const db = objectDatabase(storage);
      void ctx
        .blockConcurrencyWhile(async () => {
          await migrateObject(db, migrations);
          const log = new EventLog(storage);
          this.#store = {
            db,
            storage,
            env,
            builtIn: catalog,
            toolkit,
            log,
            unsettled: new Set(),
            delivery: {},
            destroyed: false,
          };
        })
        .then(() => recover(this.#thread));
    }

    get #thread(): ThreadStore {
      if (!this.#store || this.#store.destroyed) throw notFound("The thread");
      return this.#store;
    }

    createRun(run: NewRun) {
      return views.runView(this.#thread, admitRun(this.#thread, run));
    }

    createAndStream(run: NewRun, cancelOnDisconnect: boolean) {
      const { id } = admitRun(this.#thread, run);
      return streamRun(this.#thread, id, { lastEventId: -1, modes: undefined, cancelOnDisconnect });
    }

    createAndWait(run: NewRun, cancelOnDisconnect: boolean) {
      return waitForRun(this.#thread, admitRun(this.#thread, run).id, cancelOnDisconnect);
    }

    runCommand(run: NewRun) {
      return wireSeqBefore(admitRun(this.#thread, run).firstEvent);
    }

    subscribe(subscription: Subscription, liveFrom?: number) {
      return subscribe(this.#thread, subscription, liveFrom);
    }

    streamRun(runId: string, request: StreamRequest) {
      return streamRun(this.#thread, runId, request);
    }

    waitForRun(runId: string, cancelOnDisconnect: boolean) {
      return waitForRun(this.#thread, runId, cancelOnDisconnect);
    }

    getRun(runId: string) {
      return views.runView(this.#thread, requireRun(this.#thread, runId));
    }

    listRuns(filter: views.RunFilter) {
      return views.listRuns(this.#thread, filter);
    }

    cancelRun(call: Call, runId: string, action: CancelAction) {
      const thread = this.#thread;
      commitOnce(thread, call, () => askToStop(thread, runId, action));
      return untilStopped(thread, runId);
    }

    deleteRun(call: Call, runId: string) {
      commitOnce(this.#thread, call, () => maintenance.deleteRun(this.#thread, runId));
    }

    approval(viewer: Decider) {
      return approvalOf(this.#thread, viewer);
    }

    proposalState(proposalId: string) {
      return proposalState(this.#thread, proposalId);
    }

    answerApproval(call: Call, id: string, decider: Decider, answer: ApprovalAnswer) {
      return answerApproval(this.#thread, call, id, decider, answer);
    }

    snapshot() {
      return views.threadSnapshot(this.#thread);
    }

    snapshotIfShort() {
      return views.shortThreadSnapshot(this.#thread);
    }

    state(checkpointId?: string) {
      return views.threadState(this.#thread, checkpointId);
    }

    history(query: HistoryQuery) {
      const thread = this.#thread;
      return bodyOf(() => views.historyJson(thread, query));
    }

    writeState(call: Call, write: maintenance.StateWrite) {
      return maintenance.writeState(this.#thread, call, write);
    }

    bind(address: ThreadAddress, binding: Binding) {
      return maintenance.bind(this.#thread, address, binding);
    }

    async outline() {
      const outline = copy.outlineOf(this.#thread);
      // So that the tenant's object knows of every item in those messages.
      await deliver(this.#thread);
      return outline;
    }

    items() {
      return this.#store?.destroyed ? { items: [], origin: undefined } : readItems(this.#thread);
    }

    textAfter(after: number) {
      return this.#store?.destroyed ? NO_TEXT : textAfter(this.#thread, after);
    }

    messagePage(after: number, upTo: number) {
      return copy.messagePage(this.#thread, after, upTo);
    }

    addMessages(rows: copy.MessageRow[]) {
      copy.addMessages(this.#thread, rows);
    }

    adoptOutline(address: ThreadAddress, outline: copy.Outline) {
      return copy.adoptOutline(this.#thread, address, outline);
    }

    async destroy() {
      if (this.#store) await destroy(this.#store);
    }

    async delete(address: ThreadAddress, by: Actor) {
      if (this.#store) await destroy(this.#store, { address, by });
    }

    override async alarm() {
      if (this.#store) await maintenance.onAlarm(this.#store);
    }
  };
}

export type ThreadObject = InstanceType<ReturnType<typeof defineThread>>;

export type ThreadStub = Remote<ThreadObject>;
