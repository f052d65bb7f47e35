import { implement } from "../../../../core/http/route.ts";
import { idFromName, newId } from "../../../../core/platform/ids.ts";
import { csvDownload, csvLines } from "../../../../core/platform/streams.ts";
import { tenantStub } from "../../../../core/tenants/object.ts";
import { changeServiceSettings, readServiceSettings } from "../../../../core/tenants/service-settings.ts";
import { onePage, toPage } from "../../../../shared/common.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { setUpTenant, signInLinkFor } from "../../../accounts/server/index.ts";
import type { Resealed } from "../../contract/operator.ts";
import { StatementLine } from "../../contract/operator.ts";
import { OPERATOR_ROUTES } from "../../contract/operator-routes.ts";
import { existingTenantIds, mapTenants } from "./all-tenants.ts";
import { statement } from "./statement.ts";

export const operatorRoutes = implement(OPERATOR_ROUTES, {
  createTenant: async (c) => {
    const { id = newId(), name, credits, private_network, sample_data } = c.body;
    const owner = await setUpTenant(
      c.env,
      { id, name, credits, privateNetwork: private_network, operatorHeld: c.body.id !== undefined },
      sample_data ? c.modules : [],
    );
    const api_key = await tenantStub(c.env, id).issueOwnerKey(owner);
    return { id, api_key, sign_in_url: (await signInLinkFor(c, owner)).url };
  },

  listTenants: async ({ env, query }) => {
    const { items, next } = toPage(
      await existingTenantIds(env, query.cursor, query.limit + 1),
      query.limit,
      String,
    );
    return { items: await mapTenants(items, (id) => tenantStub(env, id).status()), next };
  },

  getTenant: (c) => tenantStub(c.env, c.params.tenant_id).status(),

  updateTenant: (c) => tenantStub(c.env, c.params.tenant_id).applyOperatorChanges(c.body),

  grantCredits: ({ env, request, params: { tenant_id }, body }) => {
    const key = request.headers.get("idempotency-key");
    return tenantStub(env, tenant_id).grantCredits(
      key ? idFromName(`${tenant_id}/grant/${key}`) : newId(),
      body,
    );
  },

  getServiceSettings: (c) => readServiceSettings(c.env),

  updateServiceSettings: (c) => changeServiceSettings(c.env, c.body),

  resealSecrets: async ({ env, modules }) => {
    const outcome: Resealed = { resealed: 0, unreadable: [] };
    await mapTenants(await existingTenantIds(env), async (id) => {
      for (const module of modules) {
        try {
          const count = (await module.reseal?.(env, id)) ?? 0;
          outcome.resealed += count;
        } catch (error) {
          if (!isApiError(error) || error.code !== "secret_unreadable") throw error;
          if (!outcome.unreadable.includes(id)) outcome.unreadable.push(id);
        }
      }
    });
    return outcome;
  },
  getStatement: async (c) => onePage(await statement(c.env, c.query)),

  exportStatement: async (c) =>
    csvDownload("statement.csv", csvLines(StatementLine.keyof().options, [await statement(c.env, c.query)])),
});
