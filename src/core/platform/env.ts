import type { BoardSandbox } from "../../shared/boards.ts";
import type { DescriptionSandbox } from "../../shared/descriptions.ts";
import type { DocumentSandbox } from "../../shared/files.ts";
import type { NetworkSandbox } from "../../shared/network.ts";
import type { PackageSandbox } from "../../shared/packages.ts";
import type { ParserSandbox } from "../../shared/parsers.ts";
import type { SqlSandbox } from "../../shared/sandbox.ts";
import type { Settings } from "../../shared/settings.ts";
import type { TopologySandbox } from "../../shared/topology.ts";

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
