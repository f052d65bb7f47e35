/** A checkpoint, less its messages. Ids sort as text, oldest first. */
export interface TreeNode {
  id: string;
  parentId: string | undefined;
  /** The newest question at this point. */
  turnId: string | undefined;
  part: TurnPart;
}

export type TurnPart = "question" | "answer";

/** A place where the open conversation could have gone another way. */
export interface Fork extends Pick<TreeNode, "turnId" | "part"> {
  /** The checkpoint that the versions share. */
  id: string;
  /** The newest checkpoint of each version, oldest version first. */
  tips: string[];
  position: number;
}

/** The forks on the way to `head`. `nodes` are oldest first. */
export function forksOf(nodes: TreeNode[], head: string): Fork[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const children = Map.groupBy(nodes, ({ parentId }) => parentId);
  const newestBelow = new Map<string | undefined, string>();
  for (const { id, parentId } of nodes.toReversed()) {
    const tip = newestBelow.get(id) ?? id;
    if (tip > (newestBelow.get(parentId) ?? "")) newestBelow.set(parentId, tip);
  }
  const tipsOf = (versions: TreeNode[]): string[] => versions.map(({ id }) => newestBelow.get(id) ?? id);

  const forks: Fork[] = [];
  // A regeneration that failed or was stopped has no checkpoint, and must still lead back to the old answers.
  const left = children.get(head) ?? [];
  const answer = left.find(({ part }) => part === "answer");
  if (answer) forks.push({ ...answer, id: head, tips: [...tipsOf(left), head], position: left.length });

  for (let node = byId.get(head); node?.parentId; node = byId.get(node.parentId)) {
    const versions = children.get(node.parentId) ?? [];
    if (versions.length > 1)
      forks.push({ ...node, id: node.parentId, tips: tipsOf(versions), position: versions.indexOf(node) });
  }
  return forks;
}
