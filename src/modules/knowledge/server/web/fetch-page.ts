import { isPrivate } from "../../../../core/platform/addresses.ts";
import { readBytes } from "../../../../core/platform/bytes.ts";
import type { Outbound } from "../../../../core/platform/outbound.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { VERSION } from "../../../../shared/version.ts";

const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 30_000;

const HEADERS = {
  accept: "text/html, application/pdf;q=0.9, */*;q=0.8",
  "user-agent": `Mozilla/5.0 (compatible; Signalbox/${VERSION})`,
};

interface Fetched {
  url: URL;
  bytes: Uint8Array<ArrayBuffer>;
  mediaType: string;
  charset: string | undefined;
}

export function requirePublic(url: URL | null): URL {
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ApiError("invalid_request", "Expected an http(s):// address with no user name or password.");
  }
  if (isPrivate(url))
    throw new ApiError(
      "forbidden",
      `${url.hostname} is a private address. Only public pages are read; a registered service is reached with api_request.`,
    );
  return url;
}

function typeOf(header: string | null, bytes: Uint8Array): Pick<Fetched, "mediaType" | "charset"> {
  const mediaType = header?.split(";")[0]?.trim().toLowerCase() || "text/html";
  // A page may state its encoding in its head instead, as many Chinese sites do.
  const stated = `${header} ${mediaType.includes("html") ? String.fromCharCode(...bytes.subarray(0, 1024)) : ""}`;
  return { mediaType, charset: /charset\s*=\s*["']?([\w-]+)/i.exec(stated)?.[1] };
}

/** Fetches a public URL. Each redirect must also lead to a public address. */
export async function fetchPage(send: Outbound, start: URL, cancelled: AbortSignal): Promise<Fetched> {
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(TIMEOUT_MS)]);
  let url = start;
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await send(url, { headers: HEADERS, signal });
      if (response.ok) {
        const bytes = await readBytes(response, LIMITS.fileBytes);
        return { url, bytes, ...typeOf(response.headers.get("content-type"), bytes) };
      }
      await response.body?.cancel();
      const location = response.status < 400 && response.headers.get("location");
      if (!location) throw new ApiError("service_error", `${url.host} answered HTTP ${response.status}.`);
      url = requirePublic(URL.parse(location, url.href));
    }
  } catch (error) {
    cancelled.throwIfAborted();
    if (isApiError(error)) throw error;
    const what = signal.aborted
      ? `did not answer within ${TIMEOUT_MS / 1000} s`
      : "cannot be reached, or is not a public address";
    throw new ApiError("service_error", `${url.host} ${what}.`);
  }
  throw new ApiError("service_error", `${start.host} redirects more than ${MAX_REDIRECTS} times.`);
}
