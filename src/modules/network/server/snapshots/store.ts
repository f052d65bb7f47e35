import { and, desc, eq, getTableColumns, inArray, notExists, or, type SQL, sql } from "drizzle-orm";
import { chunk, omit, pick, uniqBy } from "es-toolkit";
import { randomSecret } from "../../../../core/platform/secrets.ts";
import { type ChangeEvent, sampleEvent, type Workspace } from "../../../../core/platform/workspace.ts";
import { notFound } from "../../../../shared/errors.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { Capture, CaptureSource, Snapshot } from "../../contract/network.ts";
import type { Interpreted } from "./interpret.ts";
import { captures, fingerprintKeys, snapshots } from "./postgres-schema.ts";

/** Postgres takes 65,535 parameters in one statement. */
const ROWS_PER_INSERT = 1000;

export type StoredCapture = typeof captures.$inferSelect;

const deviceKey = sql`lower(${captures.device})`;

const NEWEST_FIRST = [desc(captures.collected_at), desc(captures.snapshot_id), desc(captures.position)];

export const ofDevices = (devices: string[]): SQL =>
  inArray(
    deviceKey,
    devices.map((device) => sql`lower(${device})`),
  );

export const fromSource = (source: CaptureSource): SQL => eq(captures.source, source);

/** Captures that show the device's state, even if that is "not running". Errors and failures show nothing. */
export const isReadable = inArray(captures.status, ["parsed", "partial", "not_running"]);

export const dated = <T extends { collected_at: Date }>(
  row: T,
): Omit<T, "collected_at"> & Pick<Capture, "collected_at"> => ({
  ...row,
  collected_at: row.collected_at.toISOString(),
});

const viewOf = ({ tenant_id, ...snapshot }: typeof snapshots.$inferSelect): Snapshot => dated(snapshot);

type Large = "text" | "parsed";

/** The newest matching capture of each device and command, with those of the large columns that are `wanted`. */
export function newestCaptures<Wanted extends Large = never>(
  { db }: Workspace,
  conditions: (SQL | undefined)[],
  wanted: Wanted[] = [],
): Promise<Omit<StoredCapture, Exclude<Large, Wanted>>[]> {
  const unwanted = (["text", "parsed"] as const).filter((name) => !wanted.includes(name as Wanted));
  const identity = [captures.source, deviceKey, captures.command];
  return db.pg
    .selectDistinctOn(identity, omit(getTableColumns(captures), unwanted))
    .from(captures)
    .where(db.own(captures, ...conditions))
    .orderBy(...identity, ...NEWEST_FIRST)
    .execute() as Promise<StoredCapture[]>;
}

export type CaptureHead = Omit<StoredCapture, Large>;

/** Newest first. */
export function listCaptures({ db }: Workspace, conditions: (SQL | undefined)[]): Promise<CaptureHead[]> {
  return db.pg
    .select(omit(getTableColumns(captures), ["text", "parsed"]))
    .from(captures)
    .where(db.own(captures, ...conditions))
    .orderBy(...NEWEST_FIRST)
    .execute();
}

/** Fetches these captures' texts, and returns a function that looks one up. */
export async function textsOf(
  { db }: Workspace,
  heads: CaptureHead[],
): Promise<(head: CaptureHead) => string> {
  const idOf = ({ snapshot_id, position }: Pick<CaptureHead, "snapshot_id" | "position">): string =>
    `${snapshot_id}/${position}`;
  const wanted = [...Map.groupBy(heads, (head) => head.snapshot_id)].map(([id, own]) =>
    and(
      eq(captures.snapshot_id, id),
      inArray(
        captures.position,
        own.map(({ position }) => position),
      ),
    ),
  );
  const rows = await db.pg
    .select(pick(getTableColumns(captures), ["snapshot_id", "position", "text"]))
    .from(captures)
    .where(db.own(captures, or(...wanted) ?? sql`false`));
  const texts = new Map(rows.map((row) => [idOf(row), row.text]));
  return (head) => {
    const text = texts.get(idOf(head));
    if (text === undefined) throw notFound(`Snapshot ${head.snapshot_id}`);
    return text;
  };
}

export type NewSnapshot = Pick<Snapshot, "id" | "label" | "source"> & { collected_at: Date };

const eventOf = (action: "imported" | "deleted", snapshot: Snapshot): ChangeEvent =>
  snapshot.source === "sample"
    ? sampleEvent(action === "imported" ? "loaded" : "removed", { snapshots: [snapshot.label] })
    : { type: "network_changed", payload: { action, ...snapshot } };

/** All or nothing. Storing the same id again changes nothing. */
export async function storeSnapshot(
  { db, commit }: Workspace,
  head: NewSnapshot,
  outputs: Interpreted[],
): Promise<Snapshot> {
  const { id, source, collected_at } = head;
  const snapshot = {
    ...head,
    tenant_id: db.tenantId,
    devices: uniqBy(outputs, ({ device }) => device).length,
    outputs: outputs.length,
  };
  const rows = outputs.map((output, position) => ({
    ...output,
    tenant_id: db.tenantId,
    snapshot_id: id,
    position,
    source,
    collected_at,
  }));
  await commit(
    eventOf("imported", viewOf(snapshot)),
    db.pg.insert(snapshots).values(snapshot).onConflictDoNothing(),
    ...chunk(rows, ROWS_PER_INSERT).map((some) => db.pg.insert(captures).values(some).onConflictDoNothing()),
  );
  return viewOf(snapshot);
}

/** Newest first. */
export async function listSnapshots({ db }: Workspace, limit: number, where?: SQL): Promise<Snapshot[]> {
  const rows = await db.pg
    .select()
    .from(snapshots)
    .where(db.own(snapshots, where))
    .orderBy(desc(snapshots.collected_at), desc(snapshots.id))
    .limit(limit);
  return rows.map(viewOf);
}

export async function requireSnapshot(workspace: Workspace, id: string): Promise<Snapshot> {
  const [snapshot] = await listSnapshots(workspace, 1, eq(snapshots.id, id));
  if (!snapshot) throw notFound(`Snapshot ${id}`);
  return snapshot;
}

export async function removeSnapshot({ db, commit }: Workspace, snapshot: Snapshot): Promise<void> {
  await commit(
    eventOf("deleted", snapshot),
    db.pg.delete(snapshots).where(db.own(snapshots, eq(snapshots.id, snapshot.id))),
  );
}

/** Drops the oldest captures of each device and command, and the snapshots that are left with none. */
export async function pruneCaptures({ db }: Workspace): Promise<void> {
  const ranked = db.pg
    .select({
      snapshot_id: captures.snapshot_id,
      position: captures.position,
      // Ranked apart, so that a long run of failures cannot push out the last good capture.
      age: sql`row_number() OVER (PARTITION BY ${deviceKey}, ${captures.command}, ${isReadable} ORDER BY ${sql.join(NEWEST_FIRST, sql`, `)})`.as(
        "age",
      ),
    })
    .from(captures)
    .where(db.own(captures, fromSource("import")))
    .as("ranked");
  const old = sql`(${captures.snapshot_id}, ${captures.position}) IN (SELECT snapshot_id, position FROM ${ranked} WHERE age > ${NETWORK_LIMITS.capturesKept})`;
  await db.pg.delete(captures).where(db.own(captures, old));
  const own = and(eq(captures.tenant_id, snapshots.tenant_id), eq(captures.snapshot_id, snapshots.id));
  const isEmpty = notExists(db.pg.select({ id: captures.snapshot_id }).from(captures).where(own));
  await db.pg.delete(snapshots).where(db.own(snapshots, isEmpty));
}

export async function fingerprintKey({ db }: Workspace): Promise<string> {
  const key = randomSecret();
  const [row] = await db.pg
    .insert(fingerprintKeys)
    .values({ tenant_id: db.tenantId, key })
    .onConflictDoUpdate({ target: fingerprintKeys.tenant_id, set: { tenant_id: db.tenantId } })
    .returning();
  return row?.key ?? key;
}
