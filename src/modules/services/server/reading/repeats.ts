// Notices rows that come twice, as they do when a service ignores a paging parameter, or a list shifts while it is read.

import { get } from "es-toolkit/compat";
import { digest } from "../../../../core/platform/secrets.ts";

const ID_FIELDS = ["id", "ID", "Id", "_id", "uuid", "uid", "metadata.uid"];

/** `same` has the id and content of an earlier row. `alike` shares only one of them, so it may be a row in its own right. */
export type Novelty = "new" | "same" | "alike";

export interface SeenRows {
  remember(items: unknown[]): void;
  /** With `allowsTwins`, rows that have no id are all new. */
  compare(items: unknown[], allowsTwins: boolean): Novelty[];
}

function marksOf(items: unknown[]): { id?: string; content: string }[] {
  const field = ID_FIELDS.find((name) => {
    const ids = new Set(items.map((item) => get(item, name) ?? undefined));
    return ids.size === items.length && !ids.has(undefined);
  });
  return items.map((item) => ({
    id: field && JSON.stringify(get(item, field)),
    content: digest(JSON.stringify(item ?? null)).slice(0, 16),
  }));
}

export function seenRows(): SeenRows {
  const [ids, contents] = [new Set<string>(), new Set<string>()];
  return {
    remember(items) {
      for (const { id, content } of marksOf(items)) {
        if (id) ids.add(id);
        contents.add(content);
      }
    },
    compare: (items, allowsTwins) =>
      marksOf(items).map(({ id, content }) => {
        if (allowsTwins && !id) return "new";
        if (contents.has(content)) return id ? "same" : "alike";
        return id && ids.has(id) ? "alike" : "new";
      }),
  };
}
