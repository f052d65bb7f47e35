import { parse, serialize } from "hono/utils/cookie";
import { ApiError } from "../../shared/errors.ts";
import { SESSION_SECONDS } from "../tenants/credentials.ts";
import { type OpenContext, publicUrl } from "./route.ts";

const NAME = "signalbox_session";

export const readSessionCookie = ({ headers }: Request): string | undefined =>
  parse(headers.get("cookie") ?? "", NAME)[NAME];

/** The header that stores a session's token in the browser or, with no token, removes it. */
export function sessionCookie(c: OpenContext, token: string | undefined): Record<string, string> {
  const secure = publicUrl(c, "/").startsWith("https:");
  const maxAge = token ? SESSION_SECONDS : 0;
  return {
    "set-cookie": serialize(NAME, token ?? "", {
      httpOnly: true,
      sameSite: "Lax",
      path: "/",
      secure,
      maxAge,
    }),
  };
}

/**
 * Refuses a request that another site's page made a browser send. `SameSite` alone is not enough: it
 * counts a sibling subdomain, or another port on localhost, as the same site.
 */
export function requireSameOrigin({ headers, url, method }: Request): void {
  const site = headers.get("sec-fetch-site");
  const origin = headers.get("origin");
  const isFollowedLink = method === "GET" && headers.get("sec-fetch-dest") === "document";
  const isOurs = site
    ? site === "same-origin" || site === "none"
    : !origin || URL.parse(origin)?.host === new URL(url).host;
  if (!isOurs && !isFollowedLink)
    throw new ApiError("forbidden", "A request from another site needs an API key.");
}

export function redirect(location: string, cookies: HeadersInit = {}): Response {
  const headers = new Headers(cookies);
  headers.set("location", location);
  headers.set("cache-control", "no-store");
  return new Response(null, { status: 302, headers });
}
