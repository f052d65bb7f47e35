import type { TFunction } from "i18next";
import { BookOpen, type LucideIcon, UserRound } from "lucide-react";
import { type FunctionComponent, lazy } from "react";
import type { Me } from "../../src/api/tenants.ts";

export interface PageEntry {
  /** Under `/app`. The page also gets every path below this one. */
  path: string;
  icon: LucideIcon;
  label(t: TFunction): string;
  component: FunctionComponent;
  /** Opens without signing in. */
  isPublic?: boolean;
  /** Who is offered the page; everyone by default. The server still checks each request. */
  isFor?(me: Me): boolean;
}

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
    path: "/account",
    icon: UserRound,
    label: (t) => t("account"),
    component: lazy(() => import("./account/account-page.tsx")),
  },
];

export const pagesFor = (me: Me): PageEntry[] => PAGES.filter(({ isFor }) => isFor?.(me) ?? true);
