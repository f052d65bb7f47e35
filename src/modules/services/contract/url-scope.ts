// Checks that a URL is under a base URL. The server uses it for a service's URL, and a connector for its allow list.

export const basePathOf = (baseUrl: string): string => new URL(baseUrl).pathname.replace(/\/+$/, "");

export const isUnder = (path: string, base: string): boolean => path === base || path.startsWith(`${base}/`);

/**
 * Whether a path has a `..` segment in any spelling. Servers and proxies decode once or twice, and some take a
 * backslash for a slash or drop a `;` suffix.
 */
export function hasDotDot(path: string): boolean {
  let plain = path;
  for (let rounds = 0; rounds < 3; rounds++) {
    plain = plain.replace(/%(25|2e|2f|5c|3b|20|00)/gi, (encoded) => decodeURIComponent(encoded));
  }
  return plain.split(/[/\\]/).some((segment) => /^\.\.[\s\0]*(;|$)/.test(segment));
}

export function isWithin(baseUrl: string, url: URL): boolean {
  const base = new URL(baseUrl);
  // A blob: URL has the origin of the address inside it, so the scheme is compared by itself.
  const isOurs = url.protocol === base.protocol && url.host === base.host && !url.username && !url.password;
  return isOurs && isUnder(url.pathname, basePathOf(baseUrl)) && !hasDotDot(url.pathname);
}
