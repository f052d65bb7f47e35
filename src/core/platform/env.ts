import type { Jobs } from "../../shared/jobs.ts";
import type { Settings } from "../../shared/settings.ts";

export interface Env extends Settings {
  TENANTS: DurableObjectNamespace;
  THREADS: DurableObjectNamespace;
  SCHEDULERS: DurableObjectNamespace;
  CONNECTORS: DurableObjectNamespace;
  ASSETS: Fetcher;
  FILES: R2Bucket;
  /** Bound where plain `fetch` could reach a private address. It cannot. */
  PUBLIC_NETWORK?: Fetcher;
  SQL_SANDBOX: Jobs;
  CODE_SANDBOX: Fetcher;
  /** `<tenant id>/<anything unique>`, set by the local host for `--enable-api-write`. */
  WRITES_UNLOCKED?: string;
}
