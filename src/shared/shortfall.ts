import type { JsonObject } from "./common.ts";

/** `cut` if part of a tool's result is known to be missing, and `unproven` if nothing shows that none is. */
export function shortfallOf({ complete, cut, cut_by }: JsonObject): "cut" | "unproven" | undefined {
  if (cut === true || cut_by !== undefined) return "cut";
  return complete === false ? "unproven" : undefined;
}
