import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import type { ServiceStatus } from "../../contract/services.ts";
import { isWithin } from "../../contract/url-scope.ts";
import { connect } from "../connection.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { mountOf, productOf } from "../presets.ts";

type Verdict = Pick<ServiceStatus, "state" | "message">;

function verdictOn(status: number, hasTriedCredentials: boolean): Verdict {
  if (status === 401 || status === 403)
    return { state: "unauthorized", message: `It refused access (HTTP ${status}). Check the credentials.` };
  if (status >= 500) return { state: "failing", message: `It answered HTTP ${status}.` };
  const doubt = hasTriedCredentials ? "" : " That address may not have checked the credentials.";
  return { state: "ok", message: `It answered HTTP ${status}.${doubt}` };
}

/** Makes one harmless request, to see whether the service answers and takes its credentials. */
export async function checkService(workspace: Workspace, service: ServiceRow): Promise<ServiceStatus> {
  const statusPath = productOf(service)?.statusPath;
  const known = statusPath ? new URL(mountOf(service.url) + statusPath) : undefined;
  const url = known && isWithin(service.url, known) ? known : new URL(`${service.url}/`);
  const startedAt = Date.now();
  const report = (http_status: number | null, verdict: Verdict): ServiceStatus => ({
    name: service.name,
    http_status,
    duration_ms: Date.now() - startedAt,
    ...verdict,
  });
  try {
    const { status, ok } = await (await connect(workspace, service)).send({ method: "GET", url });
    return report(status, verdictOn(status, !service.secret || (ok && url === known)));
  } catch (error) {
    if (!isApiError(error)) throw error;
    return report(null, {
      state: error.code === "service_login_failed" ? "unauthorized" : "unreachable",
      message: error.message,
    });
  }
}
