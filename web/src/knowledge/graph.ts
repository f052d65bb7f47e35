import type { MemoryGraph, Passage } from "../../../src/modules/knowledge/contract/knowledge.ts";

export type GraphNode = MemoryGraph["nodes"][number];

export interface Listed extends GraphNode {
  tags: string[];
  /** Where a search found its words. */
  excerpt?: string;
}

/** The entries that fit a search: first by their text, best first, then by title or tag. `#tag` is exact. */
export function entriesIn({ nodes, edges }: MemoryGraph, search: string, passages: Passage[]): Listed[] {
  const links = Map.groupBy(edges, ({ source }) => source);
  const entries = nodes
    .filter(({ kind }) => kind !== "tag")
    .map((node) => ({
      ...node,
      tags: (links.get(node.id) ?? []).map(({ target }) => target.slice("tag:".length)),
    }));
  const wanted = search.trim().toLowerCase();
  if (wanted.startsWith("#")) return entries.filter(({ tags }) => tags.includes(wanted.slice(1)));

  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const found = new Map<string, Listed>();
  for (const { id, text } of passages) {
    const entry = byId.get(id);
    if (entry && !found.has(id)) found.set(id, { ...entry, excerpt: text });
  }
  const named = entries.filter(({ title, tags }) =>
    `${title} ${tags.join(" ")}`.toLowerCase().includes(wanted),
  );
  return [...found.values(), ...named.filter(({ id }) => !found.has(id))];
}
