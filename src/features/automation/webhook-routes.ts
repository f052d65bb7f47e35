import { z } from "zod";
import { requireUnrestricted } from "../../core/http/authenticate.ts";
import { type Route, route } from "../../core/http/route.ts";
import { newId, now } from "../../core/platform/ids.ts";
import { requireReachable } from "../../core/platform/outbound.ts";
import { seal } from "../../core/platform/sealing.ts";
import { randomSecret } from "../../core/platform/secrets.ts";
import { Id, limit, onePage, pageOf } from "../../shared/common.ts";
import { CreatedWebhook, Delivery, NewWebhook, Webhook } from "../../shared/webhooks.ts";
import { schedulerOf } from "./object.ts";

const one = { access: "admin", params: z.object({ webhook_id: Id }) } as const;

export const webhookRoutes: Route[] = [
  route(
    {
      method: "get",
      path: "/webhooks",
      summary: "List the webhooks",
      access: "admin",
      reply: pageOf(Webhook),
    },
    async (c) => onePage(await schedulerOf(c.env, c.profile.id).listWebhooks()),
  ),
  route(
    {
      method: "post",
      path: "/webhooks",
      summary: "Tell an address when a run ends or needs approval",
      access: "admin",
      body: NewWebhook,
      reply: CreatedWebhook,
    },
    async (c) => {
      // It would go on sending answers after such a key had ended.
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
  ),
  route({ ...one, method: "delete", path: "/webhooks/{webhook_id}", summary: "Delete a webhook" }, (c) =>
    schedulerOf(c.env, c.profile.id).removeWebhook(c.actor, c.params.webhook_id),
  ),
  route(
    {
      ...one,
      method: "post",
      path: "/webhooks/{webhook_id}/ping",
      summary: "Queue a test delivery",
      reply: z.object({ id: z.string() }),
    },
    async (c) => ({ id: await schedulerOf(c.env, c.profile.id).ping(c.params.webhook_id) }),
  ),
  route(
    {
      ...one,
      method: "get",
      path: "/webhooks/{webhook_id}/deliveries",
      summary: "List a webhook's newest deliveries",
      query: z.object({ limit: limit(50) }),
      reply: pageOf(Delivery),
    },
    async (c) =>
      onePage(await schedulerOf(c.env, c.profile.id).listDeliveries(c.params.webhook_id, c.query.limit)),
  ),
];
