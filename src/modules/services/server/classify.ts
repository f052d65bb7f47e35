// Decides whether a request reads or writes. The method alone is not enough: some GETs write and some POSTs only read.

import { attempt } from "es-toolkit";
import { mountedPath, underBase, withoutEndSlash } from "./address.ts";
import { type ServiceRequest, valuesOf } from "./http.ts";
import { integrationOf } from "./integrations/index.ts";
import { writesInInfluxql } from "./integrations/influxdb/influxql.ts";
import type { ServiceRow } from "./postgres-schema.ts";

const GRAPHQL_MUTATION = /(?:^|[}\r\n])[ \t,\ufeff]*mutation\b/;

/** These checks ignore the service's preset, because the product may be unrecognised or behind a proxy. */
function writesWhateverItsMethod(request: ServiceRequest): boolean {
  const path = attempt(() => decodeURIComponent(request.url.pathname))[1] ?? request.url.pathname;
  return (
    valuesOf(request, "_method").some((method) => !/^(?:get|head)$/i.test(method)) ||
    (/\/query\/*$/i.test(path) && valuesOf(request, "q").some(writesInInfluxql)) ||
    // Gitea makes a token for runners when it is asked for one and has none.
    /\/runners\/+registration-token\/*$/i.test(path) ||
    (/graphql/i.test(path) && valuesOf(request, "query").some((query) => GRAPHQL_MUTATION.test(query)))
  );
}

function postReads(service: ServiceRow, request: ServiceRequest): boolean {
  const { url } = request;
  return (
    service.read_paths.some(
      (path) => withoutEndSlash(underBase(service.url, path)) === withoutEndSlash(url.pathname),
    ) ||
    (integrationOf(service)?.postReads?.(request, mountedPath(service.url, url), service) ?? false)
  );
}

export function onlyReads({ service, request }: { service: ServiceRow; request: ServiceRequest }): boolean {
  const { method } = request;
  const isRead = method === "GET" || method === "HEAD" || (method === "POST" && postReads(service, request));
  return isRead && !writesWhateverItsMethod(request);
}
