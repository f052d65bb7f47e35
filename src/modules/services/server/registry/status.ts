import { minBy } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import type { ServiceStatus } from "../../contract/services.ts";
import { accessTo } from "../access.ts";
import { mountedPath } from "../address.ts";
import { plainReads } from "../descriptions.ts";
import type { Access, Verdict } from "../integration.ts";
import { integrationOf } from "../integrations/index.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { probeAt } from "../probe.ts";
import { isWebPage } from "../reading/failures.ts";
import { saysFailed } from "../reading/says-failed.ts";

/** When no request proves anything, the one that says most is reported. */
const MOST_TELLING: Verdict["state"][] = ["unreachable", "unauthorized", "failing", "unverified"];

/** Tries a few described operations that take no argument, and then the service's own URL. */
async function probeUnknown(access: Access): Promise<Verdict> {
  const { workspace, service } = access;
  const verdicts: Verdict[] = [];
  for (const path of [...(await plainReads(workspace, service)), `${service.url}/`]) {
    const mounted = mountedPath(service.url, new URL(path, service.url));
    const verdict = await probeAt(access, mounted, (reply) => !isWebPage(reply) && !saysFailed(reply)).catch(
      (error: unknown) =>
        isApiError(error) && error.code === "too_large" ? undefined : Promise.reject(error),
    );
    // With credentials, 401 is final, and more tries could lock the account. 403 may be about one operation.
    const isFinal = verdict?.state === "ok" || verdict?.http_status === 401;
    if (verdict && isFinal) return verdict;
    if (verdict) verdicts.push(verdict);
  }
  return (
    minBy(verdicts, ({ state }) => MOST_TELLING.indexOf(state)) ?? {
      state: "unverified",
      http_status: null,
      message: "It answers, but with too much to read.",
    }
  );
}

async function verdictOn(access: Access): Promise<Verdict> {
  try {
    const known = await integrationOf(access.service)
      ?.probe?.(access)
      // The service's URL may be narrower than the path that its integration tries.
      .catch((error: unknown) =>
        isApiError(error) && error.code === "forbidden" ? undefined : Promise.reject(error),
      );
    return known ?? (await probeUnknown(access));
  } catch (error) {
    if (!isApiError(error)) throw error;
    const state = error.code === "service_login_failed" ? "unauthorized" : "unreachable";
    return { state, http_status: null, message: error.message };
  }
}

/** Makes a few harmless requests, to see whether the service answers and takes its credentials. */
export async function checkService(workspace: Workspace, service: ServiceRow): Promise<ServiceStatus> {
  const startedAt = Date.now();
  const verdict = await verdictOn(accessTo(workspace, service));
  return { name: service.name, ...verdict, duration_ms: Date.now() - startedAt };
}
