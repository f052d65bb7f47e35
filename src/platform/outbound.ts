export type Outbound = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/**
 * The one door out. It follows no redirect, because the request carries a credential that was meant
 * for the configured address alone.
 */
export function outbound(): Outbound {
  return (url, init) => fetch(url, { ...init, redirect: "manual" });
}
