import type { Module } from "../../../core/module.ts";
import { lifecycleRoutes } from "./lifecycle/routes.ts";
import { meRoutes } from "./me/routes.ts";
import { passwordRoutes } from "./sign-in/passwords.ts";
import { sessionRoutes } from "./sign-in/routes.ts";
import { singleSignOnRoutes } from "./sign-in/single-sign-on.ts";
import { membershipRoutes } from "./sign-in/teams.ts";
import { teamRoutes } from "./team/routes.ts";
import { tools } from "./team/tools.ts";

export { setUpTenant } from "./lifecycle/create.ts";
export { signInLinkFor } from "./sign-in/link.ts";

export const accounts: Module = {
  routes: [
    ...meRoutes,
    ...sessionRoutes,
    ...passwordRoutes,
    ...membershipRoutes,
    ...singleSignOnRoutes,
    ...teamRoutes,

    ...lifecycleRoutes,
  ],
  tools,
};
