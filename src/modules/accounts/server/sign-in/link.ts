import { type OpenContext, publicUrl } from "../../../../core/http/route.ts";
import type { Actor } from "../../../../core/platform/actor.ts";
import { tenantStub } from "../../../../core/tenants/object.ts";
import type { SignInLink } from "../../contract/sign-in.ts";

export async function signInLinkFor(c: OpenContext, actor: Actor, makerId?: string): Promise<SignInLink> {
  const { token, expiresAt } = await tenantStub(c.env, actor.tenantId).issueLink(actor, makerId);
  return { url: publicUrl(c, `/auth/link?token=${token}`), expires_at: expiresAt };
}
