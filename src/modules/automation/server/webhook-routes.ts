import { requireUnrestricted } from "../../../core/http/authenticate.ts";
import { implement } from "../../../core/http/route.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import { requireReachable } from "../../../core/platform/outbound.ts";
import { seal } from "../../../core/platform/sealing.ts";
import { randomSecret } from "../../../core/platform/secrets.ts";
import { onePage } from "../../../shared/common.ts";
import { WEBHOOK_ROUTES } from "../contract/routes.ts";
import { schedulerOf } from "./object.ts";

export const webhookRoutes = implement(WEBHOOK_ROUTES, {
  listWebhooks: async (c) => onePage(await schedulerOf(c.env, c.profile.id).listWebhooks()),

  createWebhook: async (c) => {
    // A restricted key may not create a webhook, which would keep sending answers after the key had expired.
    requireUnrestricted(c);
    const { id: tenantId, privateNetwork } = c.profile;
    requireReachable(c.body.url, privateNetwork);
    const webhook = { id: newId(), ...c.body, created_at: now() };
    const secret = `whsec_${btoa(randomSecret())}`;
    await c.tenant.startNotifying();
    await schedulerOf(c.env, tenantId).addWebhook(c.actor, {
      id: webhook.id,
      tenantId,
      webhook,
      secret: await seal(c.env, tenantId, secret),
    });
    return { ...webhook, secret };
  },

  deleteWebhook: (c) => schedulerOf(c.env, c.profile.id).removeWebhook(c.actor, c.params.webhook_id),

  pingWebhook: async (c) => ({ id: await schedulerOf(c.env, c.profile.id).ping(c.params.webhook_id) }),

  listDeliveries: async (c) =>
    onePage(await schedulerOf(c.env, c.profile.id).listDeliveries(c.params.webhook_id, c.query.limit)),
});
