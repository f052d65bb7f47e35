import { z } from "zod";
import { type Route, route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { idFromName, newId } from "../../core/platform/ids.ts";
import { tenantStub } from "../../core/tenants/object.ts";
import { changeServiceSettings, readServiceSettings } from "../../core/tenants/service-settings.ts";
import { Id, limit, pageOf, toPage } from "../../shared/common.ts";
import { Balance } from "../../shared/credits.ts";
import { isApiError } from "../../shared/errors.ts";
import {
  CreatedTenant,
  NewGrant,
  NewTenant,
  Resealed,
  ServiceSettings,
  TenantChanges,
  TenantStatus,
} from "../../shared/operator.ts";
import { signInLinkFor } from "../sign-in/index.ts";
import { createTenant } from "../tenant-life/index.ts";
import { askTenants, livingTenantIds } from "./all-tenants.ts";
import { statementRoutes } from "./statement.ts";

const access = "operator";

const create = (features: Feature[]): Route =>
  route(
    {
      method: "post",
      path: "/operator/tenants",
      summary: "Create a tenant and its owner's key",
      access,
      body: NewTenant,
      reply: CreatedTenant,
    },
    async (c) => {
      const { id = newId(), name, credits, private_network, sample_data } = c.body;
      const owner = await createTenant(
        c.env,
        { id, name, credits, privateNetwork: private_network, operatorHeld: c.body.id !== undefined },
        sample_data ? features : [],
      );
      const api_key = await tenantStub(c.env, id).issueOwnerKey(owner);
      return { id, api_key, sign_in_url: (await signInLinkFor(c, owner)).url };
    },
  );

const list = route(
  {
    method: "get",
    path: "/operator/tenants",
    summary: "List the tenants",
    access,
    query: z.object({ limit: limit(100), cursor: Id.optional() }),
    reply: pageOf(TenantStatus),
  },
  async ({ env, query }) => {
    const { items, next } = toPage(
      await livingTenantIds(env, query.cursor, query.limit + 1),
      query.limit,
      String,
    );
    return { items: await askTenants(items, (id) => tenantStub(env, id).status()), next };
  },
);

const one = { path: "/operator/tenants/{tenant_id}", params: z.object({ tenant_id: Id }), access } as const;

const get = route({ ...one, method: "get", summary: "Get a tenant", reply: TenantStatus }, (c) =>
  tenantStub(c.env, c.params.tenant_id).status(),
);

const change = route(
  {
    ...one,
    method: "patch",
    summary: "Suspend or restore a tenant, or set its limits",
    body: TenantChanges,
    reply: TenantStatus,
  },
  (c) => tenantStub(c.env, c.params.tenant_id).applyOperatorChanges(c.body),
);

const grant = route(
  {
    ...one,
    method: "post",
    path: `${one.path}/credits`,
    summary: "Grant credits, or take some back. Honours Idempotency-Key",
    body: NewGrant,
    reply: Balance,
  },
  ({ env, request, params: { tenant_id }, body }) => {
    const key = request.headers.get("idempotency-key");
    return tenantStub(env, tenant_id).grantCredits(
      key ? idFromName(`${tenant_id}/grant/${key}`) : newId(),
      body,
    );
  },
);

const settings = { path: "/operator/settings", access, reply: ServiceSettings } as const;

const settingsRoutes = [
  route({ ...settings, method: "get", summary: "Get the service's settings" }, (c) =>
    readServiceSettings(c.env),
  ),
  route(
    {
      ...settings,
      method: "patch",
      summary: "Change the service's settings",
      body: ServiceSettings.partial(),
    },
    (c) => changeServiceSettings(c.env, c.body),
  ),
];

const reseal = (features: Feature[]): Route =>
  route(
    {
      method: "post",
      path: "/operator/reseal",
      summary: "Seal every secret under the current master secret",
      access,
      reply: Resealed,
    },
    async ({ env }) => {
      const outcome: Resealed = { resealed: 0, unreadable: [] };
      await askTenants(await livingTenantIds(env), async (id) => {
        for (const feature of features) {
          try {
            const count = (await feature.reseal?.(env, id)) ?? 0;
            outcome.resealed += count;
          } catch (error) {
            if (!isApiError(error) || error.code !== "secret_unreadable") throw error;
            if (!outcome.unreadable.includes(id)) outcome.unreadable.push(id);
          }
        }
      });
      return outcome;
    },
  );

/** The operator's routes. They work across the features that keep something for a tenant. */
export function operator(features: Feature[]): Feature {
  return {
    name: "Operator",
    routes: [
      create(features),
      list,
      get,
      change,
      grant,
      ...settingsRoutes,
      ...statementRoutes,
      reseal(features),
    ],
  };
}
