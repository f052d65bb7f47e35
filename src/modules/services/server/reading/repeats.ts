// Notices rows that come twice, as they do when a service ignores a paging parameter, or a list shifts while it is read.

import { get } from "es-toolkit/compat";
import { digest } from "../../../../core/platform/secrets.ts";

const ID_FIELDS = ["id", "ID", "Id", "_id", "uuid", "uid", "metadata.uid"];
const NAME_FIELD = /name$|^(key|slug|serial|host)$/i;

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

/** A page's names in order, if they tell its rows apart. They show a repeat whose rows have no id, and counters that move. */
function namesOf(items: unknown[]): string | undefined {
  const names = items.map((item) =>
    JSON.stringify(Object.entries(Object(item)).filter(([field]) => NAME_FIELD.test(field))),
  );
  return names.length > 1 && new Set(names).size === names.length ? digest(names.join()) : undefined;
}

export function seenRows(): SeenRows {
  const [ids, contents] = [new Set<string>(), new Set<string>()];
  const pages = new Set<string | undefined>();
  return {
    remember(items) {
      pages.add(namesOf(items));
      for (const { id, content } of marksOf(items)) {
        if (id) ids.add(id);
        contents.add(content);
      }
    },
    compare(items, allowsTwins) {
      const names = namesOf(items);
      const isSamePage = names !== undefined && pages.has(names);
      return marksOf(items).map(({ id, content }) => {
        if (allowsTwins && !id) return "new";
        if (contents.has(content)) return id ? "same" : "alike";
        return (id ? ids.has(id) : isSamePage) ? "alike" : "new";
      });
    },
  };
}
