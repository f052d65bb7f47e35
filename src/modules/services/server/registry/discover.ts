import { uniq } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { isWithin } from "../../contract/url-scope.ts";
import { underBase } from "../address.ts";
import { connect } from "../connection.ts";
import { storeDescription } from "../descriptions.ts";
import type { ServiceRow, StoredDescription } from "../postgres-schema.ts";
import { mountOf, PRODUCTS, productOf } from "../presets.ts";

const USUAL_PATHS = [
  "/openapi.json",
  "/swagger.json",
  "/openapi.yaml",
  "/swagger.yaml",
  ...Object.values(PRODUCTS).map(({ specPath }) => specPath),
  "/api/openapi.json",
  "/api/swagger.json",
  "/api/v1/openapi.json",
  "/api/docs/?format=openapi",
  "/v3/api-docs",
  "/v2/api-docs",
  "/swagger/v1/swagger.json",
  "/api-docs",
];

type Discovery =
  { description: StoredDescription } | { description?: undefined; warning: string; wasRefused: boolean };

function candidatesFor(service: ServiceRow): string[] {
  const { url, spec_path } = service;
  if (spec_path) return [new URL(url).origin + underBase(url, spec_path), mountOf(url) + spec_path];
  const preferred = productOf(service)?.specPath;
  const own = mountOf(url) === url ? [] : USUAL_PATHS.slice(0, 4).map((path) => url + path);
  return [
    ...(preferred ? [mountOf(url) + preferred] : []),
    ...own,
    ...USUAL_PATHS.map((path) => mountOf(url) + path),
  ];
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
      const { ok, status, text } = await connection.read({
        method: "GET",
        url,
        maxBytes: SERVICE_LIMITS.descriptionJsonBytes,
      });
      wasRefused ||= status === 401 || status === 403;
      if (ok && /(^|["'\s{])(openapi|swagger)["']?\s*:/.test(text) && !/^\s*</.test(text)) {
        return { description: await storeDescription(workspace, text, "found") };
      }
    } catch (error) {
      if (!isApiError(error)) throw error;
      if (["service_error", "service_login_failed", "connector_unavailable"].includes(error.code))
        return { warning: error.message, wasRefused };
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
