export type Import = [from: string, to: string];

/** The two sibling folders that an import runs between, if it does. */
function foldersOf([from, to]: Import): Import | undefined {
  const [a = [], b = []] = [from, to].map((path) => path.split("/").slice(0, -1));
  const depth = a.findIndex((name, at) => name !== b[at]);
  if (depth === -1 || depth >= b.length) return undefined;
  return [a.slice(0, depth + 1).join("/"), b.slice(0, depth + 1).join("/")];
}

/** The imports by which sibling folders, at any depth, depend on each other. It gives one for each pair of folders. */
export function folderCycles(imports: Import[]): Import[] {
  const graph = new Map<string, Map<string, Import>>();
  for (const each of imports) {
    const [from, to] = foldersOf(each) ?? [];
    if (from && to) graph.set(from, (graph.get(from) ?? new Map()).set(to, each));
  }
  function reachedFrom(start: string): Set<string> {
    const reached = new Set([start]);
    for (const folder of reached) for (const next of graph.get(folder)?.keys() ?? []) reached.add(next);
    return reached;
  }
  return [...graph].flatMap(([from, targets]) =>
    [...targets].filter(([to]) => reachedFrom(to).has(from)).map(([, example]) => example),
  );
}
