// Takes one change out of a board that has been edited since, by a three-way merge of its values and its comments.
import { attempt, isEqual, isPlainObject, sortBy, union } from "es-toolkit";
import { type Document, isMap, isNode, isScalar, isSeq, type Node } from "yaml";
import { pathOf } from "../contract/board-path.ts";
import type { PathEdit, YamlOutcome } from "../contract/boards.ts";
import type { Reversal } from "../contract/reversal.ts";
import { editYaml, readDocument, write } from "./yaml.ts";

const LISTS = ["filters", "nodes", "edges"] as const;

type Item = Record<string, unknown> & { id: string };

/** A board with each list's items by id, so that they merge as fields do. */
type Keyed = { meta: unknown } & Record<(typeof LISTS)[number], Map<string, Item>>;

type Versions<T> = Record<"before" | "after" | "now", T>;

/** Thrown with the path of a part that has changed again. */
class Clash extends Error {}

const mapVersions = <T, U>({ before, after, now }: Versions<T>, map: (value: T) => U): Versions<U> => ({
  before: map(before),
  after: map(after),
  now: map(now),
});

function keyed(document: Document): Keyed {
  const value = document.toJS();
  const byId = (items: Item[] | null | undefined): Map<string, Item> =>
    new Map((items ?? []).map((item) => [item.id, item]));
  return {
    meta: value.meta,
    filters: byId(value.filters),
    nodes: byId(value.nodes),
    edges: byId(value.edges),
  };
}

/** The edits that put back the fields under `path`. Half of a position or a size means nothing, so those go whole. */
function reverted(path: string, versions: Versions<unknown>): PathEdit[] {
  const { before, after, now } = versions;
  if (isEqual(before, after) || isEqual(before, now)) return [];
  if (
    isPlainObject(before) &&
    isPlainObject(after) &&
    isPlainObject(now) &&
    !/\]\.(position|size)$/.test(path)
  )
    return union(Object.keys(before), Object.keys(after)).flatMap((field) =>
      reverted(
        path + pathOf([0, field]).slice("[0]".length),
        mapVersions({ before, after, now }, (value) =>
          Object.hasOwn(value, field) ? value[field] : undefined,
        ),
      ),
    );
  if (!isEqual(after, now)) throw new Clash(path);
  return [before === undefined ? { path, action: "delete" } : { path, action: "set", value: before }];
}

/** Being pushed out of the way is nobody's decision, so it blocks no undo, and is not put back over a later move. */
function withoutPushes(
  widget: Versions<Item | undefined>,
  id: string,
  reversal: Reversal,
): Versions<unknown> {
  const { before, after, now } = widget;
  if (!after || isEqual(after.position, now?.position)) return widget;
  const isUntouched = before && (reversal.pushed.includes(id) || isEqual(before.position, after.position));
  if (isUntouched) return { ...widget, before: { ...before, position: after.position } };
  return now && reversal.pushedSince.includes(id)
    ? { ...widget, after: { ...after, position: now.position } }
    : widget;
}

function editsFor(boards: Versions<Keyed>, reversal: Reversal): PathEdit[] {
  const inList = (list: (typeof LISTS)[number]): PathEdit[] =>
    union([...boards.before[list].keys()], [...boards.after[list].keys()]).flatMap((id): PathEdit[] => {
      const item = mapVersions(boards, (board) => board[list].get(id));
      if (item.before && !item.after && !item.now)
        return [{ path: list, action: "append", value: item.before }];
      const versions = list === "nodes" ? withoutPushes(item, id, reversal) : item;
      return reverted(`${list}[?id='${id}']`, versions);
    });
  const meta = mapVersions(boards, (board) => board.meta);
  return [...reverted("meta", meta), ...LISTS.flatMap(inList)];
}

/** Puts items that came back, or that the change reordered, in their old order. Those added since stay at the end. */
function restoreOrder(document: Document, boards: Versions<Keyed>): void {
  for (const list of LISTS) {
    const { before, after } = mapVersions(boards, (board) => [...board[list].keys()]);
    const items = document.get(list, true);
    const remaining = after.filter((id) => before.includes(id));
    if (!isSeq(items) || isEqual(before, remaining)) continue;
    const rank = (item: unknown): number => {
      const at = isMap(item) ? before.indexOf(String(item.get("id"))) : -1;
      return at < 0 ? before.length : at;
    };
    items.items = sortBy(
      items.items.map((item) => ({ item, rank: rank(item) })),
      ["rank"],
    ).map(({ item }) => item);
  }
}

type Commented = Pick<Node, "comment" | "commentBefore">;

/** Whatever can hold a comment, by a path that names a list's items by id. */
function commentHolders(document: Document): Map<string, Commented> {
  const holders = new Map<string, Commented>([["", document]]);
  function add(node: unknown, path: string): void {
    if (isNode(node)) holders.set(path, node);
    if (isSeq(node))
      for (const [at, item] of node.items.entries())
        add(item, `${path}/${(isMap(item) && item.get("id")) || at}`);
    if (isMap(node))
      for (const { key, value } of node.items) {
        const name = `${path}/${isScalar(key) ? key.value : key}`;
        add(key, `${name}:`);
        add(value, name);
      }
  }
  add(document.contents, "/");
  return holders;
}

function restoreComments(documents: Versions<Document>): void {
  const { before, after, now } = mapVersions(documents, commentHolders);
  for (const [path, holder] of now)
    for (const side of ["comment", "commentBefore"] as const)
      if ((holder[side] ?? null) === (after.get(path)?.[side] ?? null))
        holder[side] = before.get(path)?.[side] ?? null;
}

export function revertYaml(reversal: Reversal): YamlOutcome {
  const documents = mapVersions(reversal, readDocument);
  const boards = mapVersions(documents, keyed);
  try {
    const edited = editYaml(reversal.now, editsFor(boards, reversal));
    if (edited.status === "refused") return edited;
    const now = readDocument(edited.yaml);
    restoreOrder(now, boards);
    restoreComments({ ...documents, now });
    // The old order may put an alias before its anchor, and then cannot be written.
    const [, yaml] = attempt(() => write(now));
    return yaml ? editYaml(yaml, []) : edited;
  } catch (error) {
    if (!(error instanceof Clash)) throw error;
    return { status: "refused", problem: { path: error.message, message: "It has changed again." } };
  }
}
