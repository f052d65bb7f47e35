import { uniq } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import type { Preset } from "../../contract/services.ts";
import { isWithin } from "../../contract/url-scope.ts";
import { accessTo } from "../access.ts";
import { mountOf, underBase } from "../address.ts";
import { connect } from "../connection.ts";
import { storeDescription } from "../descriptions.ts";
import type { Reply } from "../integration.ts";
import { INTEGRATIONS, integrationOf, PRESETS } from "../integrations/index.ts";
import type { ServiceRow, StoredDescription } from "../postgres-schema.ts";
import { cloudflareCause } from "../reading/failures.ts";

const USUAL_PATHS = [
  "/openapi.json",
  "/swagger.json",
  "/openapi.yaml",
  "/swagger.yaml",
  ...Object.values(INTEGRATIONS).flatMap(({ specPaths = [] }) => specPaths),
  "/api/openapi.json",
  "/api/swagger.json",
  "/api/v1/openapi.json",
  "/api/v1/openapi.yaml",
  "/api/docs/?format=openapi",
  "/v3/api-docs",
  "/v2/api-docs",
  "/swagger/v1/swagger.json",
  "/api-docs",
];

type Discovery =
  | { description: StoredDescription }
  | { description?: undefined; warning: string; wasRefused: boolean; isUnreachable?: true };

function candidatesFor(service: ServiceRow): string[] {
  const { url, spec_path } = service;
  if (spec_path) return [new URL(url).origin + underBase(url, spec_path), mountOf(url) + spec_path];
  const preferred = integrationOf(service)?.specPaths ?? [];
  const own = mountOf(url) === url ? [] : USUAL_PATHS.slice(0, 4).map((path) => url + path);
  return [
    ...preferred.map((path) => mountOf(url) + path),
    ...own,
    ...USUAL_PATHS.map((path) => mountOf(url) + path),
  ];
}

/** It goes by the path, since the system may not have been recognised yet. */
function headersFor({ href }: URL): Record<string, string> {
  const accept = Object.values(INTEGRATIONS).find(({ specPaths }) =>
    specPaths?.some((path) => href.endsWith(path)),
  )?.specType;
  return accept ? { accept } : {};
}

/** Looks for a service's description in the places where one usually is. */
export async function discover(workspace: Workspace, service: ServiceRow): Promise<Discovery> {
  const inside = await connect(workspace, service);
  // A service registered at `/api` may serve its description outside that path. No credentials are sent there.
  const beside = await connect(workspace, { ...service, url: mountOf(service.url), secret: null });
  let trouble: string | undefined;
  let wasRefused = false;

  for (const url of uniq(candidatesFor(service)).map((href) => new URL(href))) {
    try {
      const connection = isWithin(service.url, url) ? inside : beside;
      const reply = await connection.read({
        method: "GET",
        url,
        headers: headersFor(url),
        maxBytes: SERVICE_LIMITS.descriptionJsonBytes,
      });
      const { ok, status, text } = reply;
      const cause = cloudflareCause(reply);
      if (cause)
        return { warning: `${service.name} at ${url.host} ${cause}`, wasRefused, isUnreachable: true };
      wasRefused ||= status === 401 || status === 403;
      if (ok && /(^|["'\s{])(openapi|swagger)["']?\s*:/.test(text) && !/^\s*</.test(text)) {
        return { description: await storeDescription(workspace, text, "found") };
      }
    } catch (error) {
      if (!isApiError(error)) throw error;
      if (["service_error", "service_login_failed", "connector_unavailable"].includes(error.code))
        return { warning: error.message, wasRefused, isUnreachable: true };
      // A connector's allow list may cover only the service's own path.
      if (error.code === "connector_refused" && !isWithin(service.url, url)) continue;
      if (error.code !== "forbidden") trouble ??= `${url.pathname} could not be used: ${error.message}`;
    }
  }
  const why = wasRefused
    ? "The service refused some requests for its description, so check the credentials."
    : "No API description was found.";
  return {
    warning:
      trouble ?? `${why} Requests still work, but writes cannot be checked against one. You can upload it.`,
    wasRefused,
  };
}

/** Tells a system that publishes no description by how it answers. */
export async function identify(workspace: Workspace, service: ServiceRow): Promise<Preset | undefined> {
  // A secret that was taken for a token may be `name:password`.
  async function get(path: string): Promise<Reply> {
    const reply = await accessTo(workspace, service).get(path);
    const wantsBasic =
      service.auth.type === "bearer" && /^basic/i.test(reply.headers.get("www-authenticate") ?? "");
    return wantsBasic ? accessTo(workspace, { ...service, auth: { type: "basic" } }).get(path) : reply;
  }
  for (const preset of PRESETS) {
    const { signature } = INTEGRATIONS[preset];
    const reply =
      signature &&
      (await get(signature.path).catch((error: unknown) =>
        isApiError(error) ? undefined : Promise.reject(error),
      ));
    if (reply && signature?.matches(reply)) return preset;
  }
  return undefined;
}
