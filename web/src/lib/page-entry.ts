import type { TFunction } from "i18next";
import type { LucideIcon } from "lucide-react";
import type { FunctionComponent } from "react";
import type { Me } from "../../../src/shared/tenants.ts";

export interface PageEntry {
  /** Under `/app`. The page also gets every path below this one. */
  path: string;
  icon: LucideIcon;
  label(t: TFunction): string;
  component: FunctionComponent;
  /** Goes after the label in the sidebar. */
  badge?: FunctionComponent;
  /** Has no row in the sidebar's list, and is linked from elsewhere. */
  isUnlisted?: boolean;
  /** Opens without signing in. */
  isPublic?: boolean;
  /** Who is offered the page; everyone by default. The server still checks each request. */
  isFor?(me: Me): boolean;
}

export const pagesFor = (me: Me, pages: PageEntry[]): PageEntry[] =>
  pages.filter(({ isFor }) => isFor?.(me) ?? true);
