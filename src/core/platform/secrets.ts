import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { isPlainObject } from "es-toolkit";

export const randomSecret = (): string => bytesToHex(randomBytes(24));

/** Synchronous, unlike Web Crypto, so it can run inside a storage transaction. */
export const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** Comparing digests reveals nothing about the secret through timing. */
export const sameSecret = (a: string, b: string): boolean => digest(a) === digest(b);

const inKeyOrder = (_name: string, value: unknown): unknown =>
  isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same for equal JSON values, whatever the order of their keys. Unlike RFC 8785, it takes any text. */
export const canonicalDigest = (value: unknown): string => digest(JSON.stringify(value, inKeyOrder));
