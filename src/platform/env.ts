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

/**
 * An object's methods as seen over RPC. The runtime's own stub type collapses to `never` for values that
 * hold `unknown`, as all our JSON does.
 */
export type Remote<T> = {
  [Name in keyof T as T[Name] extends (...args: never) => unknown ? Name : never]: T[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export const remote = <T>(namespace: DurableObjectNamespace, name: string): Remote<T> =>
  namespace.getByName(name) as unknown as Remote<T>;
