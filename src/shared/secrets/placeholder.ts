import { attempt } from "es-toolkit";

/** The placeholder that replaces a secret. */
export const HIDDEN = "[redacted]";

/** Gives what goes in a secret's place. */
export type Hide = (secret: string) => string;

/** In a stored capture it also has the secret's fingerprint. */
const PLACEHOLDER = /\[redacted(?::\w+)?\]/g;

export const isPlaceholder = (text: string): boolean => /^["']?\[redacted(?::\w+)?\]["']?$/.test(text.trim());

export const countHidden = (text: string): number => text.match(PLACEHOLDER)?.length ?? 0;

/**
 * Fingerprints are only for comparing captures. They are never shown, since a guessed password could be checked against
 * one.
 */
export const withoutFingerprints = (text: string): string => text.replace(PLACEHOLDER, HIDDEN);

/** Whether a placeholder is anywhere in the data, even encoded for a URL or as base64. */
export function holdsPlaceholder(data: unknown): boolean {
  if (typeof data === "object" && data !== null) return Object.entries(data).flat().some(holdsPlaceholder);
  if (typeof data !== "string") return false;
  const words = data.match(/[\w+/\r\n]{14,}/g) ?? [];
  return [data, ...words.map((word) => attempt(() => atob(word))[1])].some((text) =>
    /(?:\[|%5B)redacted(?:\]|%5D)/i.test(text ?? ""),
  );
}

/** Applies patterns that have two groups: what leads up to a secret, and the secret. */
export const hideMatches = (text: string, patterns: RegExp[], hide: Hide): string =>
  patterns.reduce(
    (rest, pattern) => rest.replace(pattern, (_whole, lead: string, secret: string) => lead + hide(secret)),
    text,
  );

const LEAD_CHARS = 60;
const LEADS_SHOWN = 6;

/** The words before the first few placeholders, such as `enable secret 9`, which tell a person what was hidden. */
export function hiddenAt(text: string): string[] {
  const leads = text
    .split(PLACEHOLDER)
    .slice(0, -1)
    .map((before) => {
      const lead = before.slice(-LEAD_CHARS).replace(/(?:[\s"':=]|\\[n"])+$/, "");
      return (lead.split(/\n|\\n|[{}[,"]/).at(-1) ?? "").trim();
    });
  return [...new Set(leads)].filter(Boolean).slice(0, LEADS_SHOWN);
}

/**
 * Whether a diff's line changes only a secret. Its sides must differ, so if they look equal, the difference was
 * redacted.
 */
export function changesOnlyASecret({ before, after }: { before?: unknown; after?: unknown }): boolean {
  const [was, is = ""] = [JSON.stringify(before), JSON.stringify(after)];
  return was === is && (countHidden(is) > 0 || holdsPlaceholder(after));
}
