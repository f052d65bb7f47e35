import type { Jobs } from "../../shared/jobs.ts";
import type { Settings } from "../../shared/settings.ts";

export interface Env extends Settings {
  TENANTS: DurableObjectNamespace;
  THREADS: DurableObjectNamespace;
  SCHEDULERS: DurableObjectNamespace;
  CONNECTORS: DurableObjectNamespace;
  BOARD_FETCHERS: DurableObjectNamespace;
  ASSETS: Fetcher;
  FILES: R2Bucket;
  /** A network with public addresses only. It is bound wherever plain `fetch` could reach private ones. */
  PUBLIC_NETWORK?: Fetcher;
  SQL_SANDBOX: Jobs;
  CODE_SANDBOX: Fetcher;
  /** `<tenant id>/<anything unique>`, set by the local host for `--enable-api-write`. */
  WRITES_UNLOCKED?: string;
}
