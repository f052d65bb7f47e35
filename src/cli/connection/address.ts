import { CliError } from "../failure.ts";

export const DEFAULT_URL = "http://127.0.0.1:2280";

export const isLoopback = (url: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/** Normalises a server's address, so that two addresses can be compared. */
export function serverUrl(text: string, source: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, "");
  throw new CliError(
    "usage",
    `"${text}", from ${source}, is not a server address.`,
    `An address looks like https://signalbox.example.com or ${DEFAULT_URL}.`,
  );
}

/** Refuses a key that is not valid in an HTTP header, which `fetch` would report as a network failure. */
export function checkedKey(key: string, source: string): string {
  if (/^[!-~]+$/.test(key)) return key;
  throw new CliError(
    "unauthorized",
    `The API key from ${source} is empty or has characters that no key has.`,
  );
}
