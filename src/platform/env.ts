import type { BoardSandbox } from "../api/boards.ts";
import type { DescriptionSandbox } from "../api/descriptions.ts";
import type { DocumentSandbox } from "../api/files.ts";
import type { NetworkSandbox } from "../api/network.ts";
import type { PackageSandbox } from "../api/packages.ts";
import type { ParserSandbox } from "../api/parsers.ts";
import type { SqlSandbox } from "../api/sandbox.ts";
import type { Settings } from "../api/settings.ts";
import type { TopologySandbox } from "../api/topology.ts";

export interface Env extends Settings {
  TENANTS: DurableObjectNamespace;
  THREADS: DurableObjectNamespace;
  SCHEDULERS: DurableObjectNamespace;
  CONNECTORS: DurableObjectNamespace;
  ASSETS: Fetcher;
  FILES: R2Bucket;
  /** Bound where plain `fetch` could reach a private address. It cannot. */
  PUBLIC_NETWORK?: Fetcher;
  SQL_SANDBOX: SqlSandbox &
    DescriptionSandbox &
    DocumentSandbox &
    NetworkSandbox &
    BoardSandbox &
    PackageSandbox &
    ParserSandbox &
    TopologySandbox;
  CODE_SANDBOX: Fetcher;
  /** `<tenant id>/<anything unique>`, set by the local host for `--enable-api-write`. */
  WRITES_UNLOCKED?: string;
}
