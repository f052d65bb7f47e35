import type { Client, RequestOptions } from "../shared/client.ts";
import type { Page } from "../shared/common.ts";

/** Every item of a list, fetched a page at a time as the caller reads on. */
export async function* itemsOf<T>(
  client: Client,
  path: string,
  query?: RequestOptions["query"],
): AsyncGenerator<T> {
  for (let cursor: string | undefined; ; ) {
    const page: Page<T> = await client.json("GET", path, { query: { ...query, cursor } });
    yield* page.items;
    if (page.next === null) return;
    cursor = page.next;
  }
}

export const allItems = <T>(client: Client, path: string): Promise<T[]> =>
  Array.fromAsync(itemsOf<T>(client, path));
