// Decides whether a request reads or writes. The method alone is not enough: some GETs write and some POSTs only read.

import { attempt } from "es-toolkit";
import { parseJsonObject } from "../../../core/platform/json.ts";
import type { ServiceRequest } from "./connection.ts";
import type { ServiceRow } from "./postgres-schema.ts";
import { isReadPath } from "./presets.ts";

/** Every value that a server might take for a parameter. Some also split a query at `;`, and read a form beside it. */
function valuesOf({ url, body = "" }: ServiceRequest, name: string): string[] {
  const forms = [url.search, url.search.replaceAll(";", "&"), body];
  const inJson = parseJsonObject(body.replace(/^\s*(\[.*\])\s*$/s, '{"batch":$1}'));
  const documents = [inJson?.batch ?? inJson ?? []].flat().map((each) => Object(each)[name]);
  return [
    ...forms.flatMap((form) => new URLSearchParams(form).getAll(name)),
    ...documents.filter(Boolean).map(String),
  ];
}

/** A statement starts the text, or follows a semicolon or a comment. `INTO` comes before a `FROM`. */
const INFLUXQL_WRITE =
  /(?:^|;|\*\/|[\r\n])[ \t]*(?:alter|create|delete|drop|grant|insert|kill|revoke|set)\b|(?<![a-z_])into\b.*from/is;

/**
 * Quoted text is ignored, unless the query has a regular expression, an escape or a comment, any of which could hide a
 * quote.
 */
const writesInInfluxql = (query: string): boolean =>
  INFLUXQL_WRITE.test(/[/\\]|--/.test(query) ? query : query.replace(/"[^"\r\n]*"|'[^'\r\n]*'/g, '""'));

const GRAPHQL_MUTATION = /(?:^|[}\r\n])[ \t,\ufeff]*mutation\b/;

/** These checks ignore the service's preset, because the product may be unrecognised or behind a proxy. */
function writesWhateverItsMethod(request: ServiceRequest): boolean {
  const path = attempt(() => decodeURIComponent(request.url.pathname))[1] ?? request.url.pathname;
  return (
    valuesOf(request, "_method").some((method) => !/^(?:get|head)$/i.test(method)) ||
    (/\/query\/*$/i.test(path) && valuesOf(request, "q").some(writesInInfluxql)) ||
    (/graphql/i.test(path) && valuesOf(request, "query").some((query) => GRAPHQL_MUTATION.test(query)))
  );
}

export function onlyReads({ service, request }: { service: ServiceRow; request: ServiceRequest }): boolean {
  const { method, url } = request;
  const isRead = method === "GET" || method === "HEAD" || (method === "POST" && isReadPath(service, url));
  return isRead && !writesWhateverItsMethod(request);
}
