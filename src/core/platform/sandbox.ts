import { delay } from "es-toolkit";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { logError } from "./log.ts";
import type { Workspace } from "./workspace.ts";

const RESTART_MS = 500;

/**
 * Logs a lost job, and says whether another tenant's job may have crashed the sandbox. If so, it waits for the
 * restart.
 */
export async function mayTryAgain({ actor }: Workspace, error: unknown, startedAt: number): Promise<boolean> {
  logError("sandbox_lost", error, { tenant_id: actor.tenantId });
  if (Date.now() - startedAt >= LIMITS.sandboxStallMs) return false;
  await delay(RESTART_MS);
  return true;
}

/** Runs a job that parses `what`. One that is lost early is tried again, since another's job can take the sandbox down. */
export async function inSandbox<T>(workspace: Workspace, what: string, job: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    const startedAt = Date.now();
    try {
      return await job();
    } catch (error) {
      if (isApiError(error)) throw error;
      if (!(await mayTryAgain(workspace, error, startedAt)) || tries === 2)
        throw new ApiError("query_stopped", `The sandbox ran out of time or memory on ${what}.`);
    }
  }
}
