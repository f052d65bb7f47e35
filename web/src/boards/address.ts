import { navigate, useSearch } from "wouter/use-browser-location";

/** The query's parameter that names the board beside a chat. It is empty for a panel that has no board yet. */
export const PANEL_PARAM = "board";

export const readAddress = (): URLSearchParams => new URLSearchParams(location.search);

export const useAddress = (): URLSearchParams => new URLSearchParams(useSearch());

/** The page's query with these parameters set, or removed where they are undefined. It has its `?`. */
export function queryWith(changes: Record<string, string | undefined>): string {
  const params = readAddress();
  for (const [name, value] of Object.entries(changes))
    if (value === undefined) params.delete(name);
    else params.set(name, value);
  // Times are easier to read with their colons, which a query may hold.
  return params.size > 0 ? `?${String(params).replaceAll("%3A", ":")}` : "";
}

/** The part after the # stays, since a shared link's token is there. */
export function changeAddress(
  changes: Record<string, string | undefined>,
  options?: Parameters<typeof navigate>[1],
): void {
  const query = queryWith(changes);
  if (query !== location.search) navigate(location.pathname + query + location.hash, options);
}

/** The changes that take a board's range, refresh and filters out of the address. */
export const withoutView = (): Record<string, undefined> =>
  Object.fromEntries(
    [...readAddress().keys()]
      .filter((name) => /^(range|from|to|refresh|f\..*)$/.test(name))
      .map((name) => [name, undefined]),
  );
