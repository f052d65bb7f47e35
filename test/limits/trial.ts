import pMap from "p-map";
import { resultsOf } from "../support/tenant.ts";

/**
 * A trial is `{ name, says, use }`, where `use(tenant, amount)` uses that much of what is limited, and
 * throws the product's words if anything was refused or left out. Those must match `says`. It may also have:
 *
 *   of     the key in LIMITS, where that is not its name, or a number for a limit that has none
 *   near   the share of the limit that must work, where the trial cannot hit the limit exactly (1)
 *   far    the multiple of the limit that must not (10)
 *   slow   only with LONG_TESTS=1
 */
export const trial = (name, says, use, options = {}) => ({
  name,
  says,
  use,
  of: name,
  near: 1,
  far: 10,
  ...options,
});

/** A trial of how many of something there may be. `prepare` gives a function that adds one. */
export const countTrial = (name, says, prepare, options) =>
  trial(name, says, async (tenant, count) => pMap(range(count), await prepare(tenant), { concurrency: 4 }), {
    far: 2,
    ...options,
  });

/** A trial of the limit on an uploaded file. limits.slow.test.ts tries a far larger one, without sending it. */
export const fileTrial = (name, use) =>
  trial(name, /25 MB/, use, { of: "fileBytes", near: 0.999, far: 1.5, slow: true });

export const range = (length, make = (n) => n) => Array.from({ length }, (_, n) => make(n));

/** Text of this many bytes at its most costly: one wide character makes V8 keep two bytes for each. */
export const textOf = (bytes) => `好${"x".repeat(bytes - 3)}`;

/** Copies of `make(n)`, as many as fit in `bytes`. They must all be of one length. */
export const filling = (bytes, make) => range(Math.floor(bytes / Buffer.byteLength(make(0))), make).join("");

export const padded = (n) => String(n).padStart(7, "0");

export function complain(words) {
  if (words) throw new Error(words);
}

/** The results of a run in which everything must succeed. */
export function succeeded(values) {
  complain(values.__error__?.message);
  const results = resultsOf(values);
  for (const result of results)
    complain(result.status !== "success" && JSON.stringify(result).slice(0, 1000));
  return results;
}

export const useTool = async (tenant, name, args) =>
  succeeded(await tenant.turn(`/tool ${name} ${JSON.stringify(args)}`))[0];
