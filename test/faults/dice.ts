import { hash } from "node:crypto";
import { SEED } from "../support/seed.ts";

/** Seeded choices. Each name has a sequence of its own, so one user's pace does not change another's. */
export function dice(name) {
  let thrown = 0;
  const below = (limit) => hash("sha256", `${SEED}/${name}/${thrown++}`, "buffer").readUInt32BE() % limit;
  return { below, pick: (choices) => choices[below(choices.length)] };
}
