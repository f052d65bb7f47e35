import { and, desc, eq, isNull, or, sql } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { NETWORK_LIMITS } from "../../contract/limits.ts";
import type { CaptureSource, Fields, FormerNeighbor } from "../../contract/network.ts";
import { captures } from "./postgres-schema.ts";
import { dated, fromSource, isReadable } from "./store.ts";

/** A neighbour that has been gone for this long is forgotten, and its cable counts as removed. */
const REMEMBERED = sql`interval '30 days'`;

/** The rows that a device's earlier listings of neighbours had, and its newest lacks. Each is dated when it was last there. */
export async function formerNeighbors({ db }: Workspace, source: CaptureSource): Promise<FormerNeighbor[]> {
  const { device, platform, command, collected_at, snapshot_id, position, parsed } = captures;
  const series = sql`PARTITION BY lower(${device}), ${command}`;
  const history = db.pg
    .select({
      device,
      platform,
      command,
      collected_at,
      parsed,
      next_at:
        sql`lead(${collected_at}) OVER (${series} ORDER BY ${collected_at}, ${snapshot_id}, ${position})`.as(
          "next_at",
        ),
      last_at: sql`max(${collected_at}) OVER (${series})`.as("last_at"),
    })
    .from(captures)
    .where(db.own(captures, and(fromSource(source), isReadable, eq(captures.kind, "neighbors"))))
    .as("history");
  // Most listings repeat the one before, so equal listings are grouped before they are expanded into rows.
  const listings = db.pg
    .select({
      device: history.device,
      command: history.command,
      standard: sql`${history.parsed} -> 'standard'`.as("standard"),
      platform: sql`max(${history.platform})`.as("platform"),
      seen_at: sql`max(${history.collected_at})`.as("seen_at"),
      is_newest: sql`bool_or(${history.next_at} IS NULL)`.as("is_newest"),
    })
    .from(history)
    .where(or(isNull(history.next_at), sql`${history.next_at} > ${history.last_at} - ${REMEMBERED}`))
    .groupBy(sql`1, 2, 3`)
    .as("listings");
  const seenAt = sql`max(${listings.seen_at})`.mapWith(collected_at);
  const rows = await db.pg
    .select({
      device: sql<string>`max(${listings.device})`,
      platform: sql<string>`max(${listings.platform})`,
      command: listings.command,
      fields: sql<Fields>`fields`,
      collected_at: seenAt,
    })
    .from(listings)
    .crossJoin(sql`jsonb_array_elements(${listings.standard}) AS fields`)
    .groupBy(sql`lower(${listings.device})`, listings.command, sql`fields`)
    .having(sql`NOT bool_or(${listings.is_newest})`)
    .orderBy(desc(seenAt), sql`1, 3, 4`)
    .limit(NETWORK_LIMITS.topologyLinks);
  return rows.map(dated);
}
