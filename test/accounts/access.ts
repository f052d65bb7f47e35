export const PUBLIC = [
  "get /auth/options",
  "get /auth/link",
  "get /auth/sso",
  "get /auth/callback/oidc",
  "post /auth/sign-in",
  "post /auth/sign-up",
  "post /auth/invitation",
  "post /auth/join",
  "post /auth/reset-password",
];

/** A viewer may manage their own sign-in. */
export const VIEWER_SENDS = /^post \/auth\/(sign-out|links)$|^put \/me\/credentials$/;

export const params = async ({ tenant, victim }) => ({
  key_id: victim.keyId,
  user_id: victim.userId,
  invitation_id: (await tenant.ok("POST", "/invitations")).id,
});

export const bodies = ({ tenant }) => [
  [/^\/keys\//, { monthly_cap: 1 }],
  [/^\/keys$/, { name: "mine" }],
  [/^\/me\/tenants$/, { token: "none" }],
  [/^\/me\/tenant$/, { tenant_id: tenant.id }],
];
