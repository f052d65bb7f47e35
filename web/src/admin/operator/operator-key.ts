import { create } from "zustand";
import { type Client, createClient } from "../../../../src/shared/client.ts";
import { queryClient } from "../../lib/api.ts";
import { queriesOn } from "../../lib/queries.ts";

// The key opens every tenant, so it is kept for this tab only.

const STORAGE_KEY = "signalbox.operator-key";

function storedKey(): string | null {
  try {
    return sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

export const useOperatorKey = create<{ key: string | null }>(() => ({ key: storedKey() }));

export const operatorApi = (): Client =>
  createClient(location.origin, useOperatorKey.getState().key ?? undefined);

export function setOperatorKey(key: string | null): void {
  useOperatorKey.setState({ key });
  queryClient.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith("/operator/") });
  try {
    if (key) sessionStorage.setItem(STORAGE_KEY, key);
    else sessionStorage.removeItem(STORAGE_KEY);
  } catch (error) {
    console.warn("The operator's key will be asked for again after a reload.", error);
  }
}

export const operator = queriesOn(operatorApi);
