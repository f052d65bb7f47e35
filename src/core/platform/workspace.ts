import type { SQLWrapper } from "drizzle-orm";
import type { AuditEventType } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { ConnectorRef } from "../../shared/connectors.ts";
import type { Balance, Quota, QuotaName } from "../../shared/credits.ts";
import type { Jobs } from "../../shared/jobs.ts";
import type { Catalog } from "../../shared/manifests.ts";
import type { FormerMember, Member } from "../../shared/members.ts";
import type { Package, PackageSummary } from "../../shared/packages.ts";
import type { ModelProbe } from "../../shared/provider.ts";
import type { Role } from "../../shared/tenants.ts";
import type { Actor } from "./actor.ts";
import type { ConnectorLink } from "./connector.ts";
import type { TenantDatabase } from "./database.ts";
import type { Item, TenantFiles } from "./files.ts";
import type { Credential, Outbound } from "./outbound.ts";
import type { Results } from "./results.ts";
import type { Sealed } from "./sealing.ts";
import type { Exchange } from "./sockets.ts";

/** What an actor may do at this moment, which can differ from when their run began. */
export interface Permissions {
  /** Absent once the member or their key has gone. */
  role: Role | undefined;
  writesUnlocked: boolean;
  secondApprover: boolean;
  privateNetwork: boolean;
}

export interface Web {
  /** For an address that a model or a message gave. It reaches public addresses only, in every tenant. */
  fetch: Outbound;
  /** Posts a query to the search provider. Absent if the operator has set none up. */
  search: ((body: string, signal: AbortSignal) => Promise<Response>) | undefined;
}

/** The tenant's own agents and skills. */
export interface Packages {
  list(): Promise<PackageSummary[]>;
  find(name: string): Promise<Package | undefined>;
  /** The caller has checked the package and the actor's role. */
  save(saved: Omit<Package, "updated_at">, adds: Catalog, replacing?: string | null): Promise<PackageSummary>;
}

/** What the tenant's object knows, and any member may read. */
export interface Team {
  members(): Promise<Member[]>;
  formerMembers(): Promise<FormerMember[]>;
  balance(): Promise<Balance>;
  quotas(): Promise<Quota[]>;
  hasOwnKey(): Promise<boolean>;
  /** Has the model make a tool call, which the actor pays for. */
  probeModel(): Promise<ModelProbe | undefined>;
  /** Call it after adding or removing a service or a table, so that agents are told. */
  refreshNames(): Promise<unknown>;
  /** Has each module work out again the tables that an upgrade left outdated, and says whether all did. */
  rebuildTables(): Promise<boolean>;
  /** Resolves once every audit event and usage record so far is in Postgres. */
  flushRecords(): Promise<unknown>;
}

/** What the audit log says of a change. */
export interface ChangeEvent {
  type: AuditEventType;
  payload: JsonObject;
}

/** Each part of the sample lab has an event of its own, which names what it added or removed. */
export const sampleEvent = (
  action: "loaded" | "removed",
  names: Partial<Record<"tables" | "services" | "boards" | "snapshots", string[]>>,
): ChangeEvent => ({ type: `sample_${action}`, payload: { tables: [], services: [], boards: [], ...names } });

/** What one actor can reach. Routes and tools work through this and never see the bindings behind it. */
export interface Workspace {
  actor: Actor;
  /** Set in a run. What the run makes is shared along with this thread. */
  threadId: string | undefined;
  sharerOf(threadId: string): Promise<string | undefined>;
  /** An item is its owner's alone, until a thread in which they used it is shared or copied. */
  mayRead(item: Item): Promise<boolean>;
  db: TenantDatabase;
  files: TenantFiles;
  results: Results;
  /** The data worker, where a tenant's input may burn CPU. Call it within `inSandbox`. */
  sandbox: Jobs;
  packages: Packages;
  /** The worker that scans and runs guest code. */
  code: Pick<Fetcher, "fetch">;
  web: Web;
  team: Team;
  permissions(): Promise<Permissions>;
  /** The outbound client, for an address that one of the tenant's admins has registered. */
  outbound(credential: Credential | undefined, via?: ConnectorRef | null): Promise<Outbound>;
  /** The same for a protocol other than HTTP. */
  outboundExchange<T>(secret: Sealed | null, exchange: Exchange<T>): Promise<T>;
  /** For text whose secrets were hidden, and are still needed: a slash command, or what undoes a write. */
  seal(text: string): Promise<Sealed>;
  unseal(sealed: Sealed): Promise<string>;
  connector(connector: ConnectorRef): ConnectorLink;
  /**
   * Runs inserts, updates and deletes, with no `returning`, in one transaction with their audit event. It says
   * whether any row was changed. If none was, there is no event.
   */
  commit(event: ChangeEvent, ...statements: SQLWrapper[]): Promise<boolean>;
  /** Counts one use against today's quota, or throws if none is left. */
  spendQuota(name: QuotaName): Promise<void>;
}
