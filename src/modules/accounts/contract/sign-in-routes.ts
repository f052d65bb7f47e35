import { z } from "zod";
import { pageOf, Token } from "../../../shared/common.ts";
import { InvitationPreview, Membership } from "../../../shared/members.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { Me, SignInOptions } from "../../../shared/tenants.ts";
import {
  Credentials,
  Join,
  PasswordReset,
  ResetRequest,
  SignIn,
  SignInLink,
  SignUp,
  TenantChoice,
} from "./sign-in.ts";

export const SESSION_ROUTES = defineRoutes("Sign-in", {
  getSignInOptions: {
    method: "GET",
    path: "/auth/options",
    summary: "The ways in that this server offers",
    access: "public",
    reply: SignInOptions,
  },
  signOut: {
    method: "POST",
    path: "/auth/sign-out",
    summary: "End this browser's session",
    access: "viewer",
    whileSuspended: true,
  },
  createSignInLink: {
    method: "POST",
    path: "/auth/links",
    summary: "Make a single-use link that signs you in",
    access: "viewer",
    reply: SignInLink,
  },
  followSignInLink: {
    method: "GET",
    path: "/auth/link",
    summary: "Sign in by a link, and go to the web app",
    access: "public",
    query: z.object({ token: z.string().default("") }),
    redirects: true,
  },
});

export const PASSWORD_ROUTES = defineRoutes("Sign-in", {
  signIn: {
    method: "POST",
    path: "/auth/sign-in",
    summary: "Sign a browser in",
    access: "public",
    body: SignIn,
    reply: Me,
  },
  setCredentials: {
    method: "PUT",
    path: "/me/credentials",
    summary: "Set your name, email and password",
    access: "viewer",
    body: Credentials,
    reply: Me,
  },
  createPasswordReset: {
    method: "POST",
    path: "/operator/password-resets",
    summary: "Make a single-use link that sets an account's password",
    access: "operator",
    body: ResetRequest,
    reply: SignInLink,
  },
  resetPassword: {
    method: "POST",
    path: "/auth/reset-password",
    summary: "Set a password by a reset link",
    access: "public",
    body: PasswordReset,
    reply: z.object({ email: z.string() }),
  },
});

export const SINGLE_SIGN_ON_ROUTES = defineRoutes("Sign-in", {
  startSingleSignOn: {
    method: "GET",
    path: "/auth/sso",
    summary: "Begin single sign-on",
    access: "public",
    query: z.object({
      invitation: z
        .string()
        .regex(/^\w{1,200}$/)
        .optional()
        .describe("A token to accept on the way"),
    }),
    redirects: true,
  },
  finishSingleSignOn: {
    method: "GET",
    path: "/auth/callback/oidc",
    summary: "Where the single sign-on provider sends people back",
    access: "public",
    redirects: true,
  },
});

export const MEMBERSHIP_ROUTES = defineRoutes("Sign-in", {
  signUp: {
    method: "POST",
    path: "/auth/sign-up",
    summary: "Create an account and its tenant, and sign in",
    access: "public",
    body: SignUp,
    reply: Me,
  },
  previewInvitation: {
    method: "POST",
    path: "/auth/invitation",
    summary: "See what an invitation is to",
    access: "public",
    body: Token,
    reply: InvitationPreview,
  },
  acceptInvitation: {
    method: "POST",
    path: "/auth/join",
    summary: "Accept an invitation, and sign in",
    access: "public",
    body: Join,
    reply: Me,
  },
  listMyTenants: {
    method: "GET",
    path: "/me/tenants",
    summary: "List the tenants that this session can switch to",
    access: "viewer",
    whileSuspended: true,
    reply: pageOf(Membership),
  },
  createMyTenant: {
    method: "POST",
    path: "/me/tenants",
    summary: "Accept an invitation as yourself, and switch to its tenant",
    access: "viewer",
    whileSuspended: true,
    body: Token,
    reply: Me,
  },
  switchTenant: {
    method: "PUT",
    path: "/me/tenant",
    summary: "Switch this browser to another of your tenants",
    access: "viewer",
    whileSuspended: true,
    body: TenantChoice,
    reply: Me,
  },
  leaveTenant: {
    method: "DELETE",
    path: "/me/tenant",
    summary: "Leave this tenant",
    access: "viewer",
    whileSuspended: true,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    session: typeof SESSION_ROUTES;
    password: typeof PASSWORD_ROUTES;
    singleSignOn: typeof SINGLE_SIGN_ON_ROUTES;
    membership: typeof MEMBERSHIP_ROUTES;
  }
}
