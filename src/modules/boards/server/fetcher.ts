// A board's viewers reach different workers, and one request cannot wait on another's. So its live data is fetched in
// one object, where they share a fetch that is under way and one that is recent. The object stores nothing.

import { DurableObject } from "cloudflare:workers";
import { omit, pickBy } from "es-toolkit";
import pMap from "p-map";
import type { Actor } from "../../../core/platform/actor.ts";
import type { Env } from "../../../core/platform/env.ts";
import { publicError } from "../../../core/platform/log.ts";
import { type Remote, remote } from "../../../core/platform/remote.ts";
import { completeness } from "../../../core/platform/results.ts";
import { digest } from "../../../core/platform/secrets.ts";
import { workspaceOf } from "../../../core/tenants/workspace.ts";
import { formatBytes } from "../../../shared/limits.ts";
import type { RowLines } from "../../../shared/tables.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { LiveSource, TimeRange } from "../contract/boards.ts";
import { BOARD_LIMITS } from "../contract/limits.ts";
import type { Span } from "../contract/time-range.ts";
import { followsRange, liveLines, type Sources, sourcesFor } from "./data.ts";
import { type FilterValues, mayUse } from "./filters.ts";
import { forget, keep, type Recent, recall } from "./recent.ts";

/** As many connections as a worker may have open. */
const SOURCES_AT_ONCE = 6;

export const TOO_MUCH_DATA = `The board's data passes the limit of ${formatBytes(BOARD_LIMITS.boardDataBytes)}. Ask for fewer rows.`;

export interface FetchRequest {
  actor: Actor;
  filters: FilterValues;
  range: TimeRange;
  /** Seconds. Without it, rows are current for their source's period. */
  maxAge: number | undefined;
  sources: { source: LiveSource; periodSeconds: number }[];
}

/** `json` holds `Rows`. `span` is there if the source follows the range. */
export type Fetched = { ageMs: number; span?: Span } & ({ json: Uint8Array } | { error: string });

/** The lines are JSON already, so they are joined and never parsed. */
function jsonOf(rows: RowLines): Uint8Array {
  const { complete, cut } = completeness(rows);
  const flags = `"complete":${complete}${complete || cut ? "" : ',"unproven":true'}`;
  return new TextEncoder().encode(
    `{"columns":${JSON.stringify(rows.columns)},"rows":[${rows.lines.replaceAll("\n", ",")}],${flags}}`,
  );
}

/** All else that the rows depend on, so that a replaced table, a changed service or lesser rights make another key. */
async function basisOf(sources: Sources, { sql, service }: LiveSource): Promise<unknown[]> {
  return [
    sql && (await sources.schemas()).map(({ version }) => version),
    service !== undefined && [
      (await sources.service(service)).revision,
      hasRole(sources.workspace.actor.role, "member"),
    ],
  ];
}

export class BoardFetcher extends DurableObject<Env> {
  readonly #underWay = new Map<string, Promise<Recent>>();

  /** An error in one source is returned for that source alone. */
  async read(request: FetchRequest): Promise<Fetched[]> {
    const sources = sourcesFor(workspaceOf(this.env, request.actor), request.filters, true, request.range);
    let bytes = 0;
    const readOne = async ({ source, periodSeconds }: FetchRequest["sources"][number]): Promise<Fetched> => {
      let follows = false;
      const failed = (error: string): Fetched => ({
        error,
        ageMs: 0,
        ...(follows && { span: sources.span }),
      });
      try {
        follows = await followsRange(sources, source);
        if (bytes > BOARD_LIMITS.boardDataBytes) return failed(TOO_MUCH_DATA);
        const key = digest(
          JSON.stringify([
            this.ctx.id.toString(),
            omit(source, ["refresh"]),
            pickBy(request.filters, (_value, id) => mayUse(source, String(id))),
            follows && request.range,
            await basisOf(sources, source),
          ]),
        );
        const maxAgeMs = Math.min(request.maxAge ?? periodSeconds, periodSeconds) * 1000;
        const { json, span, fetchedAt } = await (recall(key, maxAgeMs) ??
          (maxAgeMs > 0 ? this.#underWay.get(key) : undefined) ??
          this.#fetch(key, sources, source, periodSeconds));
        bytes += json.length;
        if (bytes > BOARD_LIMITS.boardDataBytes) return failed(TOO_MUCH_DATA);
        return { json, ageMs: Date.now() - fetchedAt, ...(follows && { span }) };
      } catch (error) {
        return failed(publicError(error, { tenant_id: request.actor.tenantId }).message);
      }
    };
    return pMap(request.sources, readOne, { concurrency: SOURCES_AT_ONCE });
  }

  /** A failure is shared with those who wait for it, and is not kept. */
  async #fetch(key: string, sources: Sources, source: LiveSource, periodSeconds: number): Promise<Recent> {
    const fetching = liveLines(sources, source, BOARD_LIMITS.widgetRows).then((rows) => ({
      json: jsonOf(rows),
      span: sources.span,
      fetchedAt: Date.now(),
    }));
    this.#underWay.set(key, fetching);
    // The Refresh button may have started a later fetch, whose rows must not be replaced by these.
    const isLatest = (): boolean => this.#underWay.get(key) === fetching;
    try {
      const recent = await fetching;
      if (isLatest()) keep(key, recent, periodSeconds * 1000);
      return recent;
    } catch (error) {
      if (isLatest()) forget(key);
      throw error;
    } finally {
      if (isLatest()) this.#underWay.delete(key);
    }
  }
}

export const fetcherOf = (env: Env, tenantId: string, boardId: string): Remote<Pick<BoardFetcher, "read">> =>
  remote(env.BOARD_FETCHERS, `${tenantId}/${boardId}`, {});
