/** The statuses of a job that got no outcome. */
export const NO_OUTCOME = { lost: 502, busy: 503, outOfTime: 504 } as const;

/** Says whose job it is, so that tenants can take turns. */
export const TENANT_HEADER = "x-tenant";
