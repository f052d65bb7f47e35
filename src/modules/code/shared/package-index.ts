// Reads a package index by the simple repository API, in its JSON form or its HTML one.

import { valid } from "@renovatebot/pep440";
import { decodeHTMLAttribute } from "entities";
import { attempt } from "es-toolkit";
import { z } from "zod";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { formatBytes, MB } from "../../../shared/limits.ts";
import { CODE_LIMITS } from "../contract/limits.ts";
import { Sha256 } from "../contract/python.ts";
import { parseWheelName, requireHash, sha256Of, type WheelName } from "../contract/wheel.ts";

const PAGE_BYTES = 16 * MB;
const TIMEOUT_MS = 60_000;
const MAX_REDIRECTS = 5;
const ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1";

const IndexFile = z.object({
  filename: z.string(),
  url: z.string(),
  hashes: z.object({ sha256: z.string().optional() }),
  "requires-python": z.string().nullish(),
  yanked: z.union([z.boolean(), z.string()]).nullish(),
});
type IndexFile = z.infer<typeof IndexFile>;

export interface ListedWheel extends WheelName {
  filename: string;
  url: URL;
  sha256: string | undefined;
  requiresPython: string | null | undefined;
  isYanked: boolean;
}

export interface PackageIndex {
  /** For messages. It holds no password. */
  address: string;
  /** Gives nothing if the index has no such package. */
  wheelsOf(name: string): Promise<ListedWheel[] | undefined>;
  /** Checks the bytes against the index's hash. */
  download(wheel: ListedWheel): Promise<Uint8Array>;
}

type Send = (url: URL, init: RequestInit) => Promise<Response>;

function filesInHtml(html: string): IndexFile[] {
  return Array.from(
    html.matchAll(/<a\s((?:"[^"]{0,4000}"|'[^']{0,4000}'|[^<>"']){1,4000})>/gi),
    ([, tag = ""]) => {
      const attributes = new Map(
        Array.from(
          tag.matchAll(/([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g),
          ([, name = "", ...values]) => [name.toLowerCase(), decodeHTMLAttribute(values.join(""))],
        ),
      );
      const [url = "", fragment] = (attributes.get("href") ?? "").split("#");
      const last = url.split("?")[0]?.split("/").at(-1) ?? "";
      return {
        filename: attempt(() => decodeURIComponent(last))[1] ?? last,
        url,
        hashes: { sha256: new URLSearchParams(fragment).get("sha256") ?? undefined },
        "requires-python": attributes.get("data-requires-python"),
        yanked: attributes.has("data-yanked"),
      };
    },
  );
}

/** Gives nothing as soon as the body passes the limit. */
async function readUpTo({ body }: Response, maxBytes: number): Promise<Uint8Array | undefined> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const piece of body ?? []) {
    size += piece.length;
    if (size > maxBytes) return undefined;
    pieces.push(piece);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

function tooLarge({ filename, platform }: ListedWheel): ApiError {
  const native =
    platform === "any" ? "" : " It is also built with native code, which the sandbox cannot run.";
  const limit = formatBytes(CODE_LIMITS.pythonWheelBytes);
  return new ApiError("too_large", `${filename} is over the limit of ${limit}.${native}`);
}

/** A user and password in the address are sent to that origin alone. */
export function openIndex(given: string, send: Send): PackageIndex {
  const base = URL.parse(given.replace(/\/*$/, "/"));
  if (!base || !/^https?:$/.test(base.protocol))
    throw new ApiError("invalid_request", "The package index's address must start with https:// or http://.");
  const login = base.username && `${base.username}:${base.password}`;
  // `btoa` takes one character for each byte.
  const token = btoa(
    login.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
  Object.assign(base, { username: "", password: "" });
  const failed = (what: string): ApiError =>
    new ApiError("service_error", `The package index at ${base.href} ${what}.`);

  const get = async (start: URL, accept: string, maxBytes: number) => {
    try {
      for (let url = start, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        if (url.protocol !== "https:" && url.protocol !== base.protocol)
          throw failed("links to an address that is not https");
        const response = await send(url, {
          headers: {
            accept,
            ...(token && url.origin === base.origin && { authorization: `Basic ${token}` }),
          },
          redirect: "manual",
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        if (response.ok) return { url, bytes: await readUpTo(response, maxBytes) };
        await response.body?.cancel();
        if (response.status === 404) return undefined;
        const next = response.status < 400 && response.headers.get("location");
        if (!next) throw failed(`answered with HTTP ${response.status}`);
        url = new URL(next, url);
      }
      throw failed("redirects too many times");
    } catch (error) {
      if (isApiError(error)) throw error;
      const code = Object(Object(error).cause).code;
      throw failed(`cannot be reached${typeof code === "string" ? ` (${code})` : ""}`);
    }
  };

  return {
    address: base.href,

    async wheelsOf(name) {
      const page = await get(new URL(`${name}/`, base), ACCEPT, PAGE_BYTES);
      if (!page) return undefined;
      if (!page.bytes) throw failed(`has a page for ${name} of over ${formatBytes(PAGE_BYTES)}`);
      const text = new TextDecoder().decode(page.bytes);
      const files = text.trimStart().startsWith("{")
        ? attempt(() => z.array(IndexFile).parse(JSON.parse(text).files))[1]
        : filesInHtml(text);
      if (!files) throw failed(`has a page for ${name} that cannot be read`);
      return files.flatMap(({ filename, hashes, yanked, ...file }) => {
        const [wheel, url] = [parseWheelName(filename), URL.parse(file.url, page.url.href)];
        if (wheel?.name !== name || !url || !valid(wheel.version)) return [];
        const sha256 = Sha256.safeParse(hashes.sha256).data;
        const isYanked = yanked === true || typeof yanked === "string";
        return { ...wheel, filename, url, sha256, requiresPython: file["requires-python"], isYanked };
      });
    },

    async download(wheel) {
      const { filename, url, sha256 } = wheel;
      if (!sha256) throw failed(`gives no SHA-256 hash for ${filename}, so it cannot be checked`);
      const file = await get(url, "*/*", CODE_LIMITS.pythonWheelBytes);
      if (!file) throw failed(`lists ${filename}, and does not have it`);
      if (!file.bytes) throw tooLarge(wheel);
      requireHash({ filename, sha256: await sha256Of(file.bytes) }, [sha256]);
      return file.bytes;
    },
  };
}
