import { minBy } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import type { ServiceStatus } from "../../contract/services.ts";
import { accessTo, getWithWrongToken } from "../access.ts";
import { mountedPath } from "../address.ts";
import { plainReads } from "../descriptions.ts";
import type { Access, Reply, Verdict } from "../integration.ts";
import { integrationOf } from "../integrations/index.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { isInconclusive, probeAt } from "../probe.ts";
import { isWebPage } from "../reading/failures.ts";
import { saysFailed } from "../reading/says-failed.ts";

/** When no request proves anything, the one that says most is reported. */
const MOST_TELLING: Verdict["state"][] = ["unreachable", "unauthorized", "failing", "unverified"];

const isData = (reply: Reply): boolean => reply.ok && !isWebPage(reply) && !saysFailed(reply);

/** An unknown API's 200 may say "Invalid key" in words of its own, so it has to be seen to refuse a wrong one. */
async function refusesWrongSecret(access: Access, path: string): Promise<boolean> {
  const { secret, auth } = access.service;
  // Logging in gave a token, which proves the password.
  if (!secret || auth.type === "login") return true;
  // A wrong password could lock the account. A server that sends HTTP's own challenge answers one with 401.
  if (auth.type === "basic")
    return /\bbasic\b/i.test((await access.getAnonymously(path)).headers.get("www-authenticate") ?? "");
  const reply = await getWithWrongToken(access, path);
  return !isData(reply) && !isInconclusive(reply);
}

async function confirmed(access: Access, path: string, verdict: Verdict): Promise<Verdict> {
  const isProven = await refusesWrongSecret(access, path).catch((error: unknown) =>
    isApiError(error) ? false : Promise.reject(error),
  );
  const message = "It answers, but nothing shows that it refuses wrong credentials, so these are not proven.";
  return isProven ? verdict : { ...verdict, state: "unverified", message };
}

/** Tries a few described operations that take no argument, and then the service's own URL. */
async function probeUnknown(access: Access): Promise<Verdict> {
  const { workspace, service } = access;
  const verdicts: Verdict[] = [];
  for (const path of [...(await plainReads(workspace, service)), `${service.url}/`]) {
    const mounted = mountedPath(service.url, new URL(path, service.url));
    const verdict = await probeAt(access, mounted, isData).catch((error: unknown) =>
      isApiError(error) && error.code === "too_large" ? undefined : Promise.reject(error),
    );
    // This ends the check either way, so it sends at most one wrong token.
    if (verdict?.state === "ok") return confirmed(access, mounted, verdict);
    // With credentials, 401 is final, and more tries could lock the account. 403 may be about one operation.
    if (verdict?.http_status === 401) return verdict;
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
