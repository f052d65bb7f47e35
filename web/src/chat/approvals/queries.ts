import { type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { Approval } from "../../../../src/shared/approvals.ts";
import { change, listQuery, refresh, refreshUnder, useGet } from "../../lib/queries.ts";

const SLOW_MS = 20_000;

/** For whoever is looking at an approval that someone else may decide. */
export const WATCHING_MS = 3000;

/** The waiting writes: your own or, for an admin, everyone's. */
export const useApprovals = (refetchInterval = SLOW_MS): UseInfiniteQueryResult<Approval[]> =>
  useInfiniteQuery({ ...listQuery("/approvals"), refetchInterval });

export const refreshWrites = (): Promise<unknown> =>
  Promise.all([refresh("/approvals"), refreshUnder("/changes"), refreshUnder("/plans")]);

/** Undefined until the settings have been read. */
export function useWritesLocked(): boolean | undefined {
  const settings = useGet("/settings").data;
  return settings && !settings.enable_api_write;
}

export const unlockWrites = (): Promise<unknown> =>
  change("PATCH", "/settings", { body: { enable_api_write: true } });
