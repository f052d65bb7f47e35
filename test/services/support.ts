import { range } from "es-toolkit";
import { apiResult, startService, tenantWith } from "../support/service.ts";

export const ALL = range(25).map((id) => ({ id, name: `d${id}` }));
export const from = (offset = 0) => ALL.slice(Number(offset), Number(offset) + 10);
export const nextOffset = (offset = 0) => (Number(offset) + 10 < ALL.length ? Number(offset) + 10 : null);
export const onPage = (page = 1) => (page - 1) * 10;
export const integer = (name, schema = {}, rest = {}) => ({
  name,
  schema: { type: "integer", ...schema },
  ...rest,
});

/** A tenant whose service answers at /things, and has a description only if `params` are given. */
export async function serving(answer, params, { fields, operation, info } = {}) {
  const parameters = params?.map((param) =>
    param.name ? { in: "query", ...param } : { name: param, in: "query", schema: { type: "string" } },
  );
  const description = params && {
    openapi: "3.0.0",
    info: { title: "T", ...info },
    paths: { "/things": { get: { parameters, ...operation } } },
  };
  const service = await startService((request) =>
    request.path === "/openapi.json"
      ? description
      : request.path.startsWith("/things")
        ? answer(request)
        : undefined,
  );
  const tenant = await tenantWith(service, fields);
  service.requests.length = 0;
  return { service, tenant, read: (args) => apiResult(tenant, { path: "/things", page_size: -1, ...args }) };
}
