import { sum } from "es-toolkit";
import type { CharTest } from "./characters.ts";

export type Repeat = { type: "repeat"; body: Node; min: number; max: number; isLazy: boolean };

export type Node =
  | { type: "char"; test: CharTest }
  | { type: "start" | "end" }
  | { type: "boundary"; isWord: CharTest; isNegated: boolean }
  | { type: "sequence" | "choice"; parts: Node[] }
  | { type: "group"; index: number; body: Node }
  | { type: "atomic"; body: Node }
  | { type: "look"; body: Node; behind: number; isNegated: boolean }
  | { type: "reference"; index: number; group: Node; ignoresCase: boolean }
  | { type: "condition"; index: number; parts: [yes: Node, no: Node] }
  | Repeat;

export interface Pattern {
  root: Node;
  names: Map<string, number>;
}

/** Whether it is made of repeats that may each be left out. */
export function isOptional(node: Node): boolean {
  if (node.type === "group") return isOptional(node.body);
  if (node.type === "sequence" || node.type === "choice") return node.parts.every(isOptional);
  return node.type === "repeat" && node.min === 0;
}

/** How many characters a node matches, or NaN if that varies. */
export function widthOf(node: Node): number {
  switch (node.type) {
    case "char":
      return 1;
    case "sequence":
      return sum(node.parts.map(widthOf));
    case "choice":
    case "condition":
      return node.parts.map(widthOf).reduce((a, b) => (a === b ? a : Number.NaN));
    case "group":
    case "atomic":
      return widthOf(node.body);
    case "reference":
      return widthOf(node.group);
    case "repeat": {
      const width = widthOf(node.body);
      return width === 0 || node.min === node.max ? width * node.min : Number.NaN;
    }
    default:
      return 0;
  }
}
