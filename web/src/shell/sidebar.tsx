import { SquarePen, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { useMe } from "../account/me.ts";
import { pagesFor } from "../pages.ts";
import { AgentDropdown } from "../threads/agent-dropdown.tsx";
import { ThreadList } from "../threads/thread-list.tsx";
import { IconButton } from "../ui/button.tsx";
import { Logo } from "../ui/logo.tsx";
import { HealthDot } from "./health-dot.tsx";

/** `onClose` is given when the sidebar covers the page, and following any link calls it. */
export function Sidebar({ onClose }: { onClose?(): void }): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const [location] = useLocation();
  return (
    <aside aria-label={t("sidebar")} className="flex h-full flex-col bg-panel">
      <div className="flex h-13 shrink-0 items-center gap-2.5 pr-2 pl-4">
        <Logo size={22} />
        <span className="font-semibold text-[15px] tracking-tight">Signalbox</span>
        <span className="min-w-0 flex-1 truncate pr-2 text-right text-muted text-xs">{me.tenant.name}</span>
        {onClose && <IconButton icon={X} label={t("close")} onClick={onClose} />}
      </div>
      <div className="px-2 pb-2">
        <Link href="/" onClick={onClose} className="sidebar-row font-medium">
          <SquarePen className="text-muted" />
          {t("newChat")}
        </Link>
      </div>
      <ThreadList onOpen={onClose} />
      <nav aria-label={t("pages")} className="max-h-[35%] shrink-0 overflow-y-auto border-t p-2">
        {pagesFor(me).map(({ path, icon: Icon, label }) => (
          <Link
            key={path}
            href={path}
            onClick={onClose}
            aria-current={`${location}/`.startsWith(`${path}/`) ? "page" : undefined}
            className="sidebar-row"
          >
            <Icon className="text-muted" />
            {label(t)}
          </Link>
        ))}
      </nav>
      <div className="grid gap-2 px-2 pb-2">
        <HealthDot />
        <AgentDropdown />
      </div>
    </aside>
  );
}
