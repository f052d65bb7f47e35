import { scrypt } from "node:crypto";
import { bytesToHex } from "@noble/hashes/utils.js";
import { uniq } from "es-toolkit";
import { randomSecret } from "../../../../core/platform/secrets.ts";

// better-auth's format, `salt:key`. It is made here because better-auth takes no salt: the accounts at one address
// share theirs, so that a sign-in costs one hash however many strangers have typed that address.

const KEY_BYTES = 64;
const COST = { N: 16_384, r: 16, p: 1, maxmem: 64 * 1024 * 1024 };

const hashWith = (salt: string, password: string): Promise<string> =>
  new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, COST, (error: Error | null, key: Uint8Array) =>
      error ? reject(error) : resolve(`${salt}:${bytesToHex(key)}`),
    ),
  );

/**
 * Hashes a password with each salt of `stored`, or else with a new one. So there is always a hash to save, and
 * the time taken does not tell which addresses have accounts.
 */
export function hashLike(stored: string[], password: string): Promise<[string, ...string[]]> {
  const [first = randomSecret(), ...others] = uniq(stored.map((hash) => hash.slice(0, hash.indexOf(":"))));
  return Promise.all([hashWith(first, password), ...others.map((salt) => hashWith(salt, password))]);
}
