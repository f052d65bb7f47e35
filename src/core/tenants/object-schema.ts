import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Assistant } from "../../shared/agents.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { TenantLimits } from "../../shared/operator.ts";
import type { PackageFiles } from "../../shared/package-files.ts";
import type { PackageSummary } from "../../shared/packages.ts";
import type { Role, TenantSettings } from "../../shared/tenants.ts";
import type { ThreadStatus } from "../../shared/threads.ts";
import type { Catalog, Skill } from "../engine/agents.ts";
import type { ModelChoice } from "../models/config.ts";
import type { LearnedWindow } from "../models/window.ts";
import type { Sealed } from "../platform/sealing.ts";
import type { ChainHead } from "./audit-chain.ts";
import type { TeamNames } from "./names.ts";
import type { DeletedThread, OutboxRecord, Settlement, StagedRecord } from "./records.ts";
import type { TokenKind } from "./tokens.ts";

const flag = () => integer({ mode: "boolean" }).notNull().default(false);

/** The tenant's own model. A server on its own network may need no key. */
export interface OwnProvider extends ModelChoice {
  key: Sealed | null;
}

/** One row. */
export const profile = sqliteTable("profile", {
  id: text().primaryKey(),
  name: text().notNull(),
  createdAt: text().notNull(),
  suspended: flag(),
  /** Its deletion has begun. */
  closing: flag(),
  privateNetwork: flag(),
  /** The operator chose its id, and can get its owner another key by giving that id again. */
  operatorHeld: flag(),
  /** It has had a webhook, so its threads tell the scheduler object of each run. */
  notifies: flag(),
  /** False in a tenant from before former members were kept, until they have been read from its audit log. */
  knowsFormerMembers: flag(),
  /** In micros, as are all credits here. */
  balance: integer().notNull().default(0),
  /** Only those that the operator has set. */
  limits: text({ mode: "json" }).$type<Partial<TenantLimits>>().notNull(),
  settings: text({ mode: "json" }).$type<Omit<TenantSettings, "name" | "instructions">>().notNull(),
  instructions: text().notNull().default(""),
  /** The value of the `WRITES_UNLOCKED` binding when an admin locked writes. That value no longer unlocks them. */
  overruledFlag: text(),
  provider: text({ mode: "json" }).$type<OwnProvider>(),
  modelWindow: text({ mode: "json" }).$type<LearnedWindow>(),
  chain: text({ mode: "json" }).$type<ChainHead>().notNull(),
});

export const members = sqliteTable("members", {
  userId: text().primaryKey(),
  role: text().$type<Role>().notNull(),
  name: text(),
  email: text(),
  emailVerified: flag(),
  activeAgent: text(),
  timezone: text(),
  monthlyCap: integer(),
  joinedAt: text().notNull(),
});

/** Kept so that what they did still has a name. */
export const formerMembers = sqliteTable("former_members", {
  userId: text().primaryKey(),
  name: text(),
  email: text(),
  emailVerified: flag(),
  removedAt: text().notNull(),
});

export const credentials = sqliteTable("credentials", {
  id: text().primaryKey(),
  kind: text().$type<Extract<TokenKind, "key" | "session" | "link">>().notNull(),
  hash: text().notNull().unique(),
  userId: text().notNull(),
  /** The most that the token allows. The member's own role caps it. */
  role: text().$type<Role>().notNull(),
  /** A key's label, or how a session was signed in. */
  name: text().notNull(),
  createdAt: text().notNull(),
  expiresAt: text(),
  /** The key behind a link or its session, which end when it is revoked. */
  madeBy: text(),
  monthlyCap: integer(),
});

export const invitations = sqliteTable("invitations", {
  id: text().primaryKey(),
  hash: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  email: text(),
  invitedBy: text().notNull(),
  expiresAt: text().notNull(),
});

/** Credits set aside for a model call under way. The id is that of the call's usage record. */
export const holds = sqliteTable("holds", {
  id: text().primaryKey(),
  micros: integer().notNull(),
  userId: text(),
  keyId: text(),
  runId: text(),
  attempt: integer().notNull(),
  expiresAt: integer().notNull(),
  ifLost: text({ mode: "json" }).$type<Settlement>().notNull(),
});

/** Kept only to recognise a repeated grant. Postgres has the history. */
export const grants = sqliteTable("grants", { id: text().primaryKey(), micros: integer().notNull() });

export const counters = sqliteTable("counters", {
  name: text().primaryKey(),
  period: text().notNull(),
  used: integer().notNull(),
});

export const threads = sqliteTable(
  "threads",
  {
    id: text().primaryKey(),
    /** Part of the thread object's name, so that an id used again after a delete starts empty. */
    incarnation: text().notNull(),
    userId: text().notNull(),
    /** Made for a stateless run: listed only while it waits for approval, and removed soon after the run. */
    temporary: integer({ mode: "boolean" }).notNull(),
    shared: flag(),
    status: text().$type<ThreadStatus>().notNull(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    stateUpdatedAt: text().notNull(),
    /** The title that the thread object last gave. The one in the metadata follows it until it is changed. */
    autoTitle: text(),
    /** The approval that external writes wait for, if there is one, and when it expires. */
    approvalId: text("reviewId"),
    approvalExpiresAt: text("reviewExpiresAt"),
    metadata: text({ mode: "json" }).$type<JsonObject>().notNull(),
    /** How often it has changed since `thread_texts` took it in. One from before that table starts at 1. */
    textChanges: integer().notNull().default(1),
    /** The number of its last message that `thread_texts` has taken in. */
    textThrough: integer().notNull().default(0),
  },
  (table) => [
    index("threads_by_creation").on(table.userId, table.createdAt, table.id),
    index("threads_by_update").on(table.userId, table.updatedAt, table.id),
    index("threads_by_status").on(table.status),
    index("threads_by_review").on(table.approvalExpiresAt),
    index("threads_by_sharing").on(table.shared),
    index("threads_with_new_text").on(table.id).where(sql`${table.textChanges} > 0`),
  ],
);

/**
 * What a search of threads looks in: each title, and each message of the current branch, in pieces. Triggers in the
 * migration keep the FTS5 table `thread_trigrams` over `folded`.
 */
export const threadTexts = sqliteTable(
  "thread_texts",
  {
    id: integer().primaryKey(),
    threadId: text().notNull(),
    isTitle: flag(),
    folded: text().notNull(),
    text: text().notNull(),
  },
  (table) => [index("thread_texts_by_thread").on(table.threadId, table.isTitle)],
);

export const assistants = sqliteTable("assistants", {
  id: text().primaryKey(),
  userId: text().notNull(),
  version: integer().notNull(),
  createdAt: text().notNull(),
});

export const assistantVersions = sqliteTable(
  "assistant_versions",
  {
    id: text().notNull(),
    version: integer().notNull(),
    assistant: text({ mode: "json" }).$type<Assistant>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.version] })],
);

export const packages = sqliteTable("packages", {
  name: text().primaryKey(),
  summary: text({ mode: "json" }).$type<PackageSummary>().notNull(),
  /** Its part of the tenant's catalog. */
  adds: text({ mode: "json" }).$type<Catalog>().notNull(),
  /** Last, so that SQLite reads the columns above without it. */
  files: text({ mode: "json" }).$type<PackageFiles>().notNull(),
});

/** How far the outbox of each thread object, and of the scheduler, has been taken in, which makes a second delivery harmless. */
export const deliveries = sqliteTable("deliveries", {
  incarnation: text().primaryKey(),
  through: integer().notNull(),
});

export const outbox = sqliteTable("outbox", {
  seq: integer().primaryKey({ autoIncrement: true }),
  /** Why Postgres refused the record. Such a record is kept, and not sent again. */
  refusal: text(),
  record: text({ mode: "json" }).$type<OutboxRecord>().notNull(),
});

/** Events whose changes are on their way to Postgres. */
export const stagedEvents = sqliteTable("staged_events", {
  id: text().primaryKey(),
  stagedAt: integer().notNull(),
  /** Null once it is in the chain, until its row in Postgres's outbox has been deleted. */
  record: text({ mode: "json" }).$type<StagedRecord>(),
});

export const remoteSkills = sqliteTable("remote_skills", {
  name: text().primaryKey(),
  skill: text({ mode: "json" }).$type<Skill>().notNull(),
});

/** One row: a copy of what Postgres has. A tenant from before it was kept has none until it is next used. */
export const teamNames = sqliteTable("team_names", {
  id: integer().primaryKey(),
  names: text({ mode: "json" }).$type<TeamNames>().notNull(),
});

/** The files and handles, called items, that each thread's messages refer to. */
export const threadItems = sqliteTable(
  "thread_items",
  {
    threadId: text().notNull(),
    itemId: text().notNull(),
    /** Whose thread first referred to it. The row counts only if the item is theirs. A copy inherits it. */
    grantorId: text().notNull(),
    /** It was attached, or a tool gave it as its result. Otherwise a call only named it, which gives nobody access. */
    isHeld: flag(),
  },
  (table) => [
    primaryKey({ columns: [table.threadId, table.itemId, table.grantorId] }),
    index("thread_items_by_item").on(table.itemId),
  ],
);

/** Threads from before `thread_items` was kept. It is emptied once they have all been read. */
export const unindexedThreads = sqliteTable(
  "unindexed_threads",
  {
    id: text().primaryKey(),
    /** Once it has been read: its first checkpoint's id, which its copies share. */
    origin: text(),
  },
  (table) => [index("unindexed_threads_by_origin").on(table.origin)],
);

/** Threads that a person has deleted, until what they left elsewhere has gone too. */
export const deletedThreads = sqliteTable("deleted_threads", {
  incarnation: text().primaryKey(),
  /** Its text is out of the audit log, or that is in the outbox. */
  isErased: flag(),
  thread: text({ mode: "json" }).$type<DeletedThread>().notNull(),
});

/** Items whose own thread was deleted. Each is deleted once nothing else uses it. */
export const releasedItems = sqliteTable("released_items", {
  id: text().primaryKey(),
  kind: text().$type<"file" | "result">().notNull(),
  ownerId: text().notNull(),
});
