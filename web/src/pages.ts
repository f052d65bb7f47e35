import { BookOpen, Settings } from "lucide-react";
import { lazy } from "react";
import type { PageEntry } from "./shell/page-entry.ts";

/** Every page beside the chat, in the sidebar's order. Each is loaded when it is first opened. */
export const PAGES: PageEntry[] = [
  {
    path: "/api",
    icon: BookOpen,
    label: (t) => t("apiReference"),
    component: lazy(() => import("./reference/reference-page.tsx")),
    isPublic: true,
  },
  {
    path: "/settings",
    icon: Settings,
    label: (t) => t("settings"),
    component: lazy(() => import("./settings/settings-area.tsx")),
  },
];
