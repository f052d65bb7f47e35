import type { RunNotice } from "../api/webhooks.ts";
import { type Env, remote } from "../platform/env.ts";

/** The part of a tenant's scheduler object that threads use. */
interface Notifier {
  /** Queues each notice for the webhooks that want it. A second call with the same notice does nothing. */
  notify(notices: RunNotice[]): void;
  hasWebhook(url: string): boolean;
}

export const notifierOf = (env: Env, tenantId: string) => remote<Notifier>(env.SCHEDULERS, tenantId);
