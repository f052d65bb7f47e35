import {
  BookOpen,
  Bot,
  CalendarClock,
  Database,
  History,
  Inbox,
  LayoutDashboard,
  Network,
  Plug,
  Puzzle,
  Settings,
  Waypoints,
} from "lucide-react";
import { lazy } from "react";
import type { Me } from "../../src/shared/tenants.ts";
import { ApprovalCount } from "./chat/approvals/approval-count.tsx";
import type { PageEntry } from "./lib/page-entry.ts";

const isActive = ({ tenant }: Me): boolean => !tenant.suspended;

/** Every page beside the chat, in the sidebar's order. Each is loaded when it is first opened. */
export const PAGES: PageEntry[] = [
  {
    path: "/boards",
    icon: LayoutDashboard,
    label: (t) => t("boards"),
    component: lazy(() => import("./boards/boards-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/widgets",
    icon: Puzzle,
    label: (t) => t("customWidgets", { ns: "boards" }),
    component: lazy(async () => ({
      default: (await import("./boards/widgets/widgets-page.tsx")).WidgetsPage,
    })),
    isFor: isActive,
    isUnlisted: true,
  },
  {
    path: "/data",
    icon: Database,
    label: (t) => t("data"),
    component: lazy(() => import("./data/data-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/network",
    icon: Network,
    label: (t) => t("network"),
    component: lazy(() => import("./network/network-area.tsx")),
    isFor: isActive,
  },
  {
    path: "/memory",
    icon: Waypoints,
    label: (t) => t("memory"),
    component: lazy(() => import("./knowledge/knowledge-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/services",
    icon: Plug,
    label: (t) => t("services"),
    component: lazy(() => import("./services/services-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/agents",
    icon: Bot,
    label: (t) => t("agents"),
    component: lazy(() => import("./agents/agents-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/automation",
    icon: CalendarClock,
    label: (t) => t("automation", { ns: "automation" }),
    component: lazy(() => import("./automation/automation-area.tsx")),
    isFor: isActive,
  },
  {
    path: "/approvals",
    icon: Inbox,
    label: (t) => t("approvals"),
    badge: ApprovalCount,
    component: lazy(() => import("./chat/approvals/approvals-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/changes",
    icon: History,
    label: (t) => t("changes"),
    component: lazy(() => import("./services/changes/changes-page.tsx")),
    isFor: isActive,
  },
  {
    path: "/api",
    icon: BookOpen,
    label: (t) => t("apiReference"),
    component: lazy(() => import("./shell/reference/reference-page.tsx")),
    isPublic: true,
    isUnlisted: true,
  },
  {
    path: "/settings",
    icon: Settings,
    label: (t) => t("settings"),
    component: lazy(() => import("./shell/settings-area.tsx")),
    isUnlisted: true,
  },
];
