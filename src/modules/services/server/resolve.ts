import { isEqual } from "es-toolkit";
import { parseJson } from "../../../core/platform/json.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { CheckedRequest, ParameterStyle } from "../contract/descriptions.ts";
import { basePathOf } from "../contract/url-scope.ts";
import { mountedPath, parsePath, requireHttp, underBase } from "./address.ts";
import type { ApiCall } from "./api-call.ts";
import { requireSendable } from "./connection.ts";
import { checkRequest } from "./descriptions.ts";
import { encodeBody, encodeFields } from "./encode.ts";
import type { ServiceRequest } from "./http.ts";
import type { Draft, Integration } from "./integration.ts";
import { integrationOf } from "./integrations/index.ts";
import type { ServiceRow } from "./postgres-schema.ts";

/** An `api_request` call, resolved to an HTTP request. */
export interface ResolvedCall {
  service: ServiceRow;
  integration: Integration | undefined;
  request: ServiceRequest;
  body: unknown;
  /** The body's fields that a plan leaves out until their values are known. */
  pending?: string[];
  /** Absent for a service with no description. */
  checked: CheckedRequest | undefined;
  /** False for a request that the integration knows, and no description has. */
  isDescribed: boolean;
  /** The moment that relative times count from. */
  now: number;
}

/** Models often send a JSON body as a string. */
export function bodyOf({ body }: Pick<ApiCall, "body">): unknown {
  const parsed = typeof body === "string" ? parseJson(body) : undefined;
  return typeof parsed === "object" && parsed !== null ? parsed : (body ?? undefined);
}

const paramsIn = ({ searchParams }: URL): Record<string, string[]> =>
  Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]));

/** `params` replace those of the same name in the path's own query, where a repeated one is a list too. */
function withParams(given: URL, params: ApiCall["params"], styles?: Record<string, ParameterStyle>): URL {
  const url = new URL(given);
  const lists = Object.entries(paramsIn(url)).filter(
    ([name, { length }]) => length > 1 && styles?.[name]?.kind === "joined",
  );
  const fields = { ...Object.fromEntries(lists), ...params };
  for (const name of Object.keys(fields)) url.searchParams.delete(name);
  for (const [name, value] of encodeFields(fields, styles)) url.searchParams.append(name, value);
  return url;
}

export async function resolveCall(
  workspace: Workspace,
  service: ServiceRow,
  call: ApiCall,
  now: number = Date.now(),
): Promise<ResolvedCall> {
  requireHttp(service);
  const { method } = call;
  const written = parsePath(service.url, call.path);
  const body = bodyOf(call);
  if (body !== undefined && (method === "GET" || method === "HEAD")) {
    throw new ApiError("invalid_request", `A ${method} has no body. Put filters in params.`);
  }
  const basePath = basePathOf(service.url);
  const integration = integrationOf(service);
  const { undescribed } = integration ?? {};
  const isDescribed =
    !undescribed?.paths?.test(written.pathname) && !undescribed?.calls?.(method, written.pathname, body);
  async function check(url: URL, body: unknown): Promise<CheckedRequest | undefined> {
    if (!isDescribed) return undefined;
    const params = Object.fromEntries(
      Object.entries(paramsIn(url)).filter(([name]) => !undescribed?.params?.test(name)),
    );
    return checkRequest(workspace, service, { basePath, method, path: written.pathname, params, body });
  }

  // The first check finds the operation, which says how to write the parameters. The second is of what is sent.
  const plain = withParams(written, call.params);
  const found = await check(plain, body);
  const url = withParams(written, call.params, found?.operation?.queryStyles);
  url.pathname = found?.path ?? underBase(service.url, written.pathname);
  const asWritten: Draft = { method, url, path: mountedPath(service.url, url), body };
  const draft =
    integration?.prepare?.(asWritten, { now, service, pageSize: call.page_size ?? 0 }) ?? asWritten;
  const isSame = draft.url.search === plain.search && isEqual(draft.body, body);
  const checked = isSame ? found : await check(draft.url, draft.body);

  const { contentType, formStyles } = checked?.operation ?? {};
  const encoded = encodeBody(draft.body, draft.contentType ?? contentType, formStyles);
  const headers = draft.headers ? { ...draft.headers, ...encoded.headers } : encoded.headers;
  const request = { method, url: draft.url, headers, body: encoded.body };
  requireSendable(service, request);
  return { service, integration, body: draft.body, checked, isDescribed, request, now };
}
