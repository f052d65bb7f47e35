import { BookOpen, Inbox, Settings } from "lucide-react";
import { lazy } from "react";
import { ApprovalCount } from "../chat/approvals/approval-count.tsx";
import type { WebModule } from "../lib/module.ts";

/** The pages that the app has with any set of modules. They are registered as a module's are. */
export const CORE_PAGES: WebModule = {
  pages: [
    {
      path: "/approvals",
      icon: Inbox,
      label: (t) => t("approvals"),
      badge: ApprovalCount,
      component: lazy(() => import("../chat/approvals/approvals-page.tsx")),
      order: 80,
    },
    {
      path: "/api",
      icon: BookOpen,
      label: (t) => t("apiReference"),
      component: lazy(() => import("./reference/reference-page.tsx")),
      isPublic: true,
      isUnlisted: true,
      whileSuspended: true,
    },
    {
      path: "/settings",
      icon: Settings,
      label: (t) => t("settings"),
      component: lazy(() => import("./settings-area.tsx")),
      isUnlisted: true,
      whileSuspended: true,
    },
  ],
  standalonePages: {
    "/join": lazy(() => import("./sign-in/join-page.tsx")),
    "/reset-password": lazy(() => import("./sign-in/reset-password-page.tsx")),
  },
};
