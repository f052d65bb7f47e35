// A browser has one session for all its windows. So each page says whose it is, and in which tenant.

export const SCOPE_HEADER = "x-page-scope";

/** For a download, which cannot send a header. */
export const SCOPE_PARAMETER = "page_scope";

export const scopeOf = (tenantId: string, userId: string): string => `${tenantId}:${userId}`;
