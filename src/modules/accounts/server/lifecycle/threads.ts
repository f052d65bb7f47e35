import type { MemberContext } from "../../../../core/http/route.ts";
import type { ThreadEntry } from "../../../../core/tenants/thread-index.ts";
import { type OpenThread, threadOf } from "../../../../core/threads/open.ts";

const PAGE = 200;

/** Every thread in the tenant, whoever's it is, a page at a time. */
export async function* allThreads(c: MemberContext): AsyncGenerator<OpenThread[]> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const entries: ThreadEntry[] = await c.tenant.threadsAfter(after, PAGE);
    yield entries.map((entry) => threadOf(c, entry));
    after = entries.at(-1)?.id;
  }
}
