import { difference, isEqual, union } from "es-toolkit";
import type { BoardDocument } from "../contract/boards.ts";

// Names the parts of a board that an edit touches, such as `meta/title`, `nodes/sales/config` or `edges/e1`.

function changedFields(prefix: string, before: object, after: object): string[] {
  const [a, b] = [before, after] as Record<string, unknown>[];
  return union(Object.keys(before), Object.keys(after))
    .filter((field) => !isEqual(a?.[field], b?.[field]))
    .map((field) => `${prefix}/${field}`);
}

function changedItems(list: string, before: { id: string }[], after: { id: string }[]): string[] {
  const [was, is] = [before, after].map((items) => new Map(items.map((item) => [item.id, item])));
  const parts = union(
    before.map(({ id }) => id),
    after.map(({ id }) => id),
  ).flatMap((id) => {
    const [a, b] = [was?.get(id), is?.get(id)];
    return a && b ? changedFields(`${list}/${id}`, a, b) : [`${list}/${id}`];
  });
  const order = (items: { id: string }[]): string[] =>
    items.map(({ id }) => id).filter((id) => was?.has(id) && is?.has(id));
  return isEqual(order(before), order(after)) ? parts : [...parts, `${list}/#order`];
}

export function changedParts(before: BoardDocument, after: BoardDocument): string[] {
  return [
    ...changedFields("meta", before.meta, after.meta),
    ...(["filters", "nodes", "edges"] as const).flatMap((list) =>
      changedItems(list, before[list], after[list]),
    ),
  ];
}

/** The parts that a change touched, less the places of the widgets that it only pushed out of the way. */
export const changedOnPurpose = ({
  changed,
  pushed = [],
}: {
  changed: string[];
  pushed?: string[];
}): string[] =>
  difference(
    changed,
    pushed.map((id) => `nodes/${id}/position`),
  );

export const isWithin = (part: string, whole: string): boolean =>
  part === whole || part.startsWith(`${whole}/`);

/** The parts that both lists touch, in whole or in part. */
export const overlap = (ours: string[], theirs: string[]): string[] =>
  ours.filter((part) => theirs.some((other) => isWithin(part, other) || isWithin(other, part)));

/** Whether a change added, removed or reordered a list's items, so that an index may now refer to another item. */
export const shiftsItems = (part: string): boolean => /^(nodes|edges|filters)\/[^/]+$/.test(part);
