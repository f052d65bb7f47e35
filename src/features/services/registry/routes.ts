import { z } from "zod";
import { type MemberContext, type Route, route } from "../../../core/http/route.ts";
import { readBytes } from "../../../core/platform/bytes.ts";
import { onePage, pageOf } from "../../../shared/common.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { NewService, Service, ServiceChanges, ServiceStatus } from "../../../shared/services.ts";
import { searchReference } from "../descriptions.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import {
  changeService,
  refreshService,
  registerService,
  removeService,
  uploadDescription,
} from "./register.ts";
import { checkService } from "./status.ts";
import { listServices, requireService, serviceView } from "./store.ts";

const path = "/services/{name}";
const one = { path, params: z.object({ name: z.string().max(100) }) };

const named = (c: MemberContext & { params: { name: string } }): Promise<ServiceRow> =>
  requireService(c.workspace, c.params.name);

export const registryRoutes: Route[] = [
  route(
    {
      method: "get",
      path: "/services",
      summary: "List the registered services",
      access: "viewer",
      reply: pageOf(Service),
    },
    async (c) => onePage((await listServices(c.workspace)).map(serviceView)),
  ),
  route(
    {
      method: "post",
      path: "/services",
      summary: "Register a service, and look for its description",
      access: "admin",
      body: NewService,
      reply: Service,
    },
    (c) => registerService(c, c.body),
  ),
  route({ ...one, method: "get", summary: "Get a service", access: "viewer", reply: Service }, async (c) =>
    serviceView(await named(c)),
  ),
  route(
    {
      ...one,
      method: "patch",
      summary: "Change a service",
      access: "admin",
      body: ServiceChanges,
      reply: Service,
    },
    async (c) => changeService(c, await named(c), c.body),
  ),
  route(
    { ...one, method: "delete", summary: "Remove a service and its credentials", access: "admin" },
    async (c) => removeService(c, await named(c)),
  ),
  route(
    {
      ...one,
      method: "post",
      path: `${path}/refresh`,
      summary: "Fetch a service's description again",
      access: "admin",
      reply: Service,
    },
    async (c) => refreshService(c, await named(c)),
  ),
  route(
    {
      ...one,
      method: "put",
      path: `${path}/spec`,
      summary: "Upload an OpenAPI or Swagger document, as JSON or YAML",
      access: "admin",
      takesFile: true,
      reply: Service,
    },
    async (c) =>
      uploadDescription(c, await named(c), await readBytes(c.request, LIMITS.descriptionJsonBytes)),
  ),
  route(
    {
      ...one,
      method: "get",
      path: `${path}/status`,
      summary: "Check that a service answers",
      access: "viewer",
      reply: ServiceStatus,
    },
    async (c) => checkService(c.workspace, await named(c)),
  ),
  route(
    {
      ...one,
      method: "get",
      path: `${path}/reference`,
      summary: "Search a service's reference",
      access: "viewer",
      query: z.object({
        q: z.string().max(500).default(""),
        page: z.coerce.number().int().min(1).default(1),
      }),
      produces: "text/markdown",
    },
    async (c) => {
      const markdown = await searchReference(c.workspace, await named(c), {
        query: c.query.q,
        page: c.query.page,
      });
      return new Response(markdown, {
        headers: { "content-type": "text/markdown; charset=utf-8", "x-content-type-options": "nosniff" },
      });
    },
  ),
];
