import { z } from "zod";
import { requireUnrestricted } from "../../core/http/authenticate.ts";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import { requireRole } from "../../core/platform/actor.ts";
import { Id, onePage, pageOf } from "../../shared/common.ts";
import { MonthlyCap } from "../../shared/credits.ts";
import { IssuedKey, Key, NewKey } from "../../shared/members.ts";

/** A viewer looks after their own keys in a browser. A viewer's key only reads. */
function requireKeyKeeper({ credential, actor }: MemberContext): void {
  if (credential.method === "key") requireRole(actor, "member");
}

const key = { path: "/keys/{key_id}", params: z.object({ key_id: Id }) };

export const keyRoutes: Route[] = [
  route(
    {
      method: "get",
      path: "/keys",
      summary: "List your API keys or, as an admin, everyone's",
      access: "viewer",
      reply: pageOf(Key),
    },
    async (c) => onePage(await c.tenant.listKeys(c.actor)),
  ),
  route(
    {
      method: "post",
      path: "/keys",
      summary: "Make an API key of your own",
      access: "viewer",
      body: NewKey,
      reply: IssuedKey,
    },
    (c) => {
      requireKeyKeeper(c);
      requireUnrestricted(c);
      return c.tenant.createKey(c.actor, c.body);
    },
  ),
  route(
    {
      ...key,
      method: "patch",
      summary: "Set a key's monthly cap",
      access: "admin",
      body: z.strictObject({ monthly_cap: MonthlyCap }),
      reply: Key,
    },
    (c) => c.tenant.capKey(c.actor, c.params.key_id, c.body.monthly_cap),
  ),
  route({ ...key, method: "delete", summary: "Revoke a key", access: "viewer" }, (c) => {
    requireKeyKeeper(c);
    return c.tenant.revokeKey(c.actor, c.params.key_id);
  }),
];
