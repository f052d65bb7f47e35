import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { compact } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import type { Settings } from "../../shared/settings.ts";
import { digest } from "./secrets.ts";

/** `v1.<master secret's tag>.<nonce>.<ciphertext>`: a secret under AES-GCM, which opens only for its tenant. */
export type Sealed = `v1.${string}`;

const utf8 = new TextEncoder();

const tagOf = (master: string): string => digest(`tag/${master}`).slice(0, 8);

export function masterSecret({ SIGNALBOX_MASTER_SECRET }: Settings): string {
  if (!SIGNALBOX_MASTER_SECRET) throw new Error("SIGNALBOX_MASTER_SECRET is not set");
  return SIGNALBOX_MASTER_SECRET;
}

async function keyOf(master: string, tenantId: string): Promise<CryptoKey> {
  const material = await crypto.subtle.importKey("raw", utf8.encode(master), "HKDF", false, ["deriveKey"]);
  const derivation = {
    name: "HKDF",
    hash: "SHA-256",
    salt: utf8.encode(tenantId),
    info: utf8.encode("sealing"),
  };
  return crypto.subtle.deriveKey(derivation, material, { name: "AES-GCM", length: 256 }, false, [
    "encrypt",
    "decrypt",
  ]);
}

export async function seal(settings: Settings, tenantId: string, secret: string): Promise<Sealed> {
  const master = masterSecret(settings);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const key = await keyOf(master, tenantId);
  const ciphertext = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, utf8.encode(secret));
  return `v1.${tagOf(master)}.${bytesToHex(iv)}.${bytesToHex(new Uint8Array(ciphertext))}`;
}

/** A credential is decrypted only where it is sent: in the outbound client, a database's login and an OAuth refresh. */
export async function unseal(settings: Settings, tenantId: string, sealed: Sealed): Promise<string> {
  const [, tag, iv = "", ciphertext = ""] = sealed.split(".");
  const previous = settings.SIGNALBOX_MASTER_SECRET_PREVIOUS;
  const key = await keyOf(previous && tagOf(previous) === tag ? previous : masterSecret(settings), tenantId);
  try {
    const plain = await crypto.subtle.decrypt(
      { name: "AES-GCM", iv: hexToBytes(iv) },
      key,
      hexToBytes(ciphertext),
    );
    return new TextDecoder().decode(plain);
  } catch {
    throw new ApiError(
      "secret_unreadable",
      "A saved key cannot be opened, because the service's master secret has changed. An admin must enter it again.",
    );
  }
}

/**
 * Seals again those of a tenant's secrets that are under an older master secret, and returns how many were. If one
 * cannot be opened, the others are still replaced before the error is thrown.
 */
export async function resealAll(
  settings: Settings,
  tenantId: string,
  secrets: (Sealed | null | undefined)[],
  replace: (old: Sealed, fresh: Sealed) => PromiseLike<unknown>,
): Promise<number> {
  const outdated = compact(secrets).filter(
    (sealed) => sealed.split(".")[1] !== tagOf(masterSecret(settings)),
  );
  const replacements = outdated.map(async (old) =>
    replace(old, await seal(settings, tenantId, await unseal(settings, tenantId, old))),
  );
  await Promise.allSettled(replacements);
  return (await Promise.all(replacements)).length;
}
