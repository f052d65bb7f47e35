import type { Client, RequestOptions } from "../shared/client.ts";
import type { ItemOf, ListPath, OptionsArgument } from "../shared/client-types.ts";
import type { Page } from "../shared/common.ts";

/** Every item of a list, fetched a page at a time as the caller reads on. */
export async function* itemsOf<P extends ListPath>(
  client: Client,
  path: P,
  ...options: OptionsArgument<"GET", P>
): AsyncGenerator<ItemOf<P>> {
  // The signature checks each caller. TypeScript cannot add a cursor to the options of a path that is still generic.
  const request = client.request as (
    method: "GET",
    path: P,
    options: RequestOptions,
  ) => Promise<Page<ItemOf<P>>>;
  const first: RequestOptions = Object.assign({}, ...options);
  for (let cursor: string | undefined; ; ) {
    const page = await request("GET", path, { ...first, query: { ...first.query, cursor } });
    yield* page.items;
    if (page.next === null) return;
    cursor = page.next;
  }
}

export const allItems = <P extends ListPath>(
  client: Client,
  path: P,
  ...options: OptionsArgument<"GET", P>
): Promise<ItemOf<P>[]> => Array.fromAsync(itemsOf(client, path, ...options));
