import { isPlainObject } from "es-toolkit";
import { parseJson } from "../../../core/platform/json.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { CheckedRequest } from "../contract/descriptions.ts";
import { basePathOf } from "../contract/url-scope.ts";
import { parsePath, requireAllowed, underBase } from "./address.ts";
import type { ApiCall } from "./api-call.ts";
import type { ServiceRequest } from "./connection.ts";
import { checkRequest } from "./descriptions.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { productOf } from "./presets.ts";

const FORM = "application/x-www-form-urlencoded";

/** An `api_request` call, resolved to an HTTP request. */
export interface Plan {
  service: ServiceRow;
  request: ServiceRequest;
  body: unknown;
  /** Absent for a service with no description. */
  checked: CheckedRequest | undefined;
}

function addFields(to: URLSearchParams, fields: object): URLSearchParams {
  for (const [name, values] of Object.entries(fields)) {
    to.delete(name);
    for (const value of [values ?? []].flat())
      to.append(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  return to;
}

/** Models often send a JSON body as a string. */
function bodyOf({ body }: ApiCall): unknown {
  const parsed = typeof body === "string" ? parseJson(body) : undefined;
  return typeof parsed === "object" && parsed !== null ? parsed : (body ?? undefined);
}

function encode(body: unknown, described: string | undefined): Pick<ServiceRequest, "headers" | "body"> {
  const as = (type: string, text: string) => ({ headers: { "content-type": type }, body: text });
  if (body === undefined) return {};
  if (described?.startsWith("multipart/"))
    throw new ApiError("not_supported", "This operation takes a file upload, which api_request cannot send.");
  if (described === FORM && isPlainObject(body))
    return as(FORM, String(addFields(new URLSearchParams(), body)));
  const isJson = described !== undefined && /json/.test(described) && !described.includes("*");
  if (typeof body === "string" && !isJson)
    return as(described?.includes("*") || !described ? "text/plain" : described, body);
  return as(isJson ? described : "application/json", JSON.stringify(body));
}

export async function planCall(workspace: Workspace, service: ServiceRow, call: ApiCall): Promise<Plan> {
  const { method } = call;
  const url = parsePath(service.url, call.path);
  if (call.params) addFields(url.searchParams, call.params);
  const body = bodyOf(call);
  if (body !== undefined && (method === "GET" || method === "HEAD")) {
    throw new ApiError("invalid_request", `A ${method} has no body. Put filters in params.`);
  }

  const params = Object.fromEntries(
    [...url.searchParams.keys()].map((name) => [name, url.searchParams.getAll(name)]),
  );
  const checked = service.description
    ? await checkRequest(workspace, service.description, {
        basePath: basePathOf(service.url),
        method,
        path: url.pathname,
        params,
        body,
      })
    : undefined;
  url.pathname = checked?.path ?? underBase(service.url, url.pathname);
  requireAllowed(service.url, url);

  const contentType = productOf(service)?.postsForms ? FORM : checked?.operation?.contentType;
  return { service, body, checked, request: { method, url, ...encode(body, contentType) } };
}

/** Whether a write addresses a resource that can be read before and after it. */
export const hasTarget = ({ request }: Plan): boolean => ["PUT", "PATCH", "DELETE"].includes(request.method);
