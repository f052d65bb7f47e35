/** The HTTP statuses for a job that did not finish. */
export const NO_OUTCOME = { lost: 502, busy: 503, outOfTime: 504 } as const;

/** Names the job's tenant, so that jobs can be scheduled fairly between tenants. */
export const TENANT_HEADER = "x-tenant";
