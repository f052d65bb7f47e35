import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const randomSecret = (): string => bytesToHex(randomBytes(24));

/** Synchronous, unlike Web Crypto, so it can run inside a storage transaction. */
export const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** Comparing digests reveals nothing about the secret through timing. */
export const sameSecret = (a: string, b: string): boolean => digest(a) === digest(b);
