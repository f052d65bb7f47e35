import { ApiError } from "../../../shared/errors.ts";
import { dialectOf } from "../contract/databases.ts";
import { basePathOf, hasDotDot, isUnder, isWithin } from "../contract/url-scope.ts";

// Keeps every request under its service's registered origin and base path.

/** Some frameworks let a query turn a GET into a write. */
const METHOD_OVERRIDE = /^(_method|[_$.]?(x-)?(http-?)?method-?override|x-http-method)$/i;

export const leavesService = (serviceUrl: string, what: string): ApiError =>
  new ApiError("forbidden", `${what} leads outside ${serviceUrl}, so it was not requested.`);

export function requireHttp({ name, url }: { name: string; url: string }): void {
  if (!dialectOf(url)) return;
  throw new ApiError(
    "invalid_request",
    `${name} is a database, not an HTTP API. Query it with execute_sql and service "${name}". It cannot be changed from here.`,
  );
}

export function requireAllowed(serviceUrl: string, url: URL): void {
  if (!isWithin(serviceUrl, url)) throw leavesService(serviceUrl, "The path");
  const override = [...url.searchParams.keys()].find((name) => METHOD_OVERRIDE.test(name));
  if (override)
    throw new ApiError(
      "forbidden",
      `The parameter ${override} could change the request's method. Use method instead.`,
    );
}

/** Reads what a caller gave as a path: with or without a leading slash or a query, or as one of the service's URLs. */
export function parsePath(serviceUrl: string, given: string): URL {
  // The URL parser drops these too, which could join two dots.
  const text = given.trim().replace(/[\t\r\n]/g, "");
  const isUrl = /^([a-z][a-z0-9+.-]*:)?[/\\]{2}/i.test(text);
  const url = URL.parse(
    isUrl ? text : `${new URL(serviceUrl).origin}/${text.replace(/^\//, "")}`,
    serviceUrl,
  );
  // Parsing resolves a plain "..", so the original text is checked too.
  if (!url || hasDotDot(text.split("?")[0] ?? "") || (isUrl && !isWithin(serviceUrl, url)))
    throw leavesService(serviceUrl, "The path");
  url.hash = "";
  return url;
}

/** A path from the origin, whether or not the caller put the base path in front. */
export function underBase(serviceUrl: string, path: string): string {
  const base = basePathOf(serviceUrl);
  return isUnder(path, base) ? path : base + path;
}

/** Where a system is mounted: its registered URL, less any `/api` or `/api/v1`. */
export const mountOf = (serviceUrl: string): string => serviceUrl.replace(/(?<!\/)\/api(\/v\d+)?$/, "");

/** A URL's path from where the system is mounted. */
export const mountedPath = (serviceUrl: string, { pathname }: URL): string =>
  pathname.slice(basePathOf(mountOf(serviceUrl)).length) || "/";

export const withoutEndSlash = (path: string): string => path.replace(/\/$/, "");
