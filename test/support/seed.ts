import { randomInt } from "node:crypto";

export const LONG = Boolean(process.env.LONG_TESTS);

/** Fixed in the short tests, so that they try the same cases each time, and fresh in the long ones. */
export const SEED = Number(process.env.TEST_SEED ?? (LONG ? randomInt(1, 2 ** 31) : 1));

if (LONG) process.stderr.write(`To make the same choices again, set TEST_SEED=${SEED}\n`);

/** Options for fast-check: `runs` cases, or twenty times as many in the long form. */
export const sampling = (runs) => ({ seed: SEED, numRuns: LONG ? runs * 20 : runs });
