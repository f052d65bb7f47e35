// All of a browser's tabs share one session, so each page sends the tenant and user that it was loaded for.

export const SCOPE_HEADER = "x-page-scope";

/** For a download, which cannot send a header. */
export const SCOPE_PARAMETER = "page_scope";

export const scopeOf = (tenantId: string, userId: string): string => `${tenantId}:${userId}`;
