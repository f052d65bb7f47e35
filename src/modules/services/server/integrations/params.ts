import { withParam } from "../http.ts";

/** Bounds the number of tries, whatever `limit` was given. */
const LARGEST_PAGE = 4000;

/** For parameters that take one list with commas. Given several times, only one of the values would count. */
export const withJoined = (given: URL, names: string[]): URL =>
  names
    .filter((name) => given.searchParams.getAll(name).length > 1)
    .reduce((url, name) => withParam(url, name, url.searchParams.getAll(name).join(",")), given);

/** Asks for a quarter as many rows, down to one. `usual` stands in for a `limit` that is absent or 0. */
export function withSmallerLimit(url: URL, usual: number): { url: URL } | undefined {
  const limit = Math.min(Number(url.searchParams.get("limit")) || usual, LARGEST_PAGE);
  return limit > 1 ? { url: withParam(url, "limit", Math.ceil(limit / 4)) } : undefined;
}
