import { Building2, KeyRound, UserRound, Users } from "lucide-react";
import { lazy } from "react";
import type { AccountEventType } from "../../../src/modules/accounts/contract/audit.ts";
import { isAdmin } from "../lib/me.ts";
import type { Label, WebModule } from "../lib/module.ts";
import { TeamRemedy } from "./remedy.tsx";
import { TeamSwitcher } from "./team/team-switcher.tsx";

export const accounts: WebModule = {
  settingsPages: [
    {
      path: "/settings/account",
      icon: UserRound,
      label: (t) => t("account", { ns: "account" }),
      component: lazy(() => import("./account/account-page.tsx")),
      order: 10,
      whileSuspended: true,
    },
    {
      path: "/settings/team",
      icon: Building2,
      label: (t) => t("team", { ns: "team" }),
      component: lazy(() => import("./team/team-page.tsx")),
      order: 20,
      // The owner of a suspended team can still export or delete it.
      whileSuspended: true,
      isFor: (me) => (me.tenant.suspended ? me.role === "owner" : isAdmin(me)),
    },
    {
      path: "/settings/members",
      icon: Users,
      label: (t) => t("members", { ns: "team" }),
      component: lazy(() => import("./team/members-page.tsx")),
      order: 30,
      isFor: isAdmin,
    },
    {
      path: "/settings/keys",
      icon: KeyRound,
      label: (t) => t("apiKeys", { ns: "team" }),
      component: lazy(() => import("./team/keys-page.tsx")),
      order: 40,
    },
  ],
  slots: { sidebarHeader: TeamSwitcher, errorRemedy: TeamRemedy },
  auditEvents: {
    password_reset_issued: (t) => t("event_password_reset_issued", { ns: "account" }),
  } satisfies Record<AccountEventType, Label>,
};
