import type { RunNotice } from "../../shared/run-notice.ts";
import type { Env } from "../platform/env.ts";
import { remote } from "../platform/remote.ts";

/** The part of a tenant's scheduler object that threads use. */
interface Notifier {
  /** Queues each notice for the webhooks that want it. A second call with the same notice does nothing. */
  notify(notices: RunNotice[]): void;
  hasWebhook(url: string): boolean;
}

export const notifierOf = (env: Env, tenantId: string) => remote<Notifier>(env.SCHEDULERS, tenantId, {});
