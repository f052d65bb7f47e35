import { LayoutGrid, Settings, SquarePen, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { AgentDropdown } from "../chat/threads/agent-dropdown.tsx";
import { ThreadList } from "../chat/threads/thread-list.tsx";
import { useMe } from "../lib/me.ts";
import { pagesFor, registered } from "../lib/module.ts";
import { IconButton } from "../ui/button.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Slot } from "../ui/slot.tsx";
import { HealthDot } from "./health-dot.tsx";

/** `onClose` is given when the sidebar covers the page, and following any link calls it. */
export function Sidebar({ onClose }: { onClose?(): void }): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const [location] = useLocation();
  const currentIf = (path: string) => (`${location}/`.startsWith(`${path}/`) ? "page" : undefined);
  const listed = pagesFor(me, registered("pages").flat()).filter(({ isUnlisted }) => !isUnlisted);
  const links = (
    <div className="grid max-h-[35dvh] grid-cols-[auto_auto] gap-x-0.5 overflow-y-auto">
      {listed.map(({ path, icon: Icon, label, badge: Badge }) => (
        <Link
          key={path}
          href={path}
          onClick={onClose}
          aria-current={currentIf(path)}
          className="sidebar-row gap-2 whitespace-nowrap px-2 text-[13px]"
        >
          <Icon className="text-muted" />
          {label(t)} {Badge && <Badge />}
        </Link>
      ))}
    </div>
  );
  return (
    <aside aria-label={t("sidebar")} className="flex h-full flex-col bg-panel">
      <div className="flex h-13 shrink-0 items-center gap-1 px-2">
        <Slot name="sidebarHeader" props={{}} />
        {onClose && <IconButton icon={X} label={t("close")} onClick={onClose} />}
      </div>
      <div className="px-2 pb-2">
        <Link href="/" onClick={onClose} className="sidebar-row font-medium">
          <SquarePen className="text-muted" />
          {t("newChat")}
        </Link>
      </div>
      {me.tenant.suspended ? <div className="flex-1" /> : <ThreadList onOpen={onClose} />}
      {listed.length > 0 && (
        <nav aria-label={t("pages")} className="shrink-0 border-t px-2 pb-0.5">
          {onClose ? (
            // In the drawer the links are folded, which leaves the room to the chats.
            <Disclosure
              summaryClassName="sidebar-row mt-1"
              summary={
                <>
                  <LayoutGrid className="text-muted" />
                  <span className="flex-1">{t("pages")}</span>
                  {listed.map(({ path, badge: Badge }) => Badge && <Badge key={path} />)}
                </>
              }
            >
              {links}
            </Disclosure>
          ) : (
            <div className="pt-2">{links}</div>
          )}
        </nav>
      )}
      <div className="grid gap-2 px-2 pb-2">
        <div className="flex items-center justify-between gap-2">
          <Link
            href="/settings"
            onClick={onClose}
            aria-current={currentIf("/settings")}
            className="sidebar-row w-auto"
          >
            <Settings className="text-muted" />
            {t("settings")}
          </Link>
          <HealthDot />
        </div>
        {!me.tenant.suspended && <AgentDropdown className="h-10 border bg-raised font-medium shadow-xs" />}
      </div>
    </aside>
  );
}
