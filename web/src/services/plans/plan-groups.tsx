import { clsx } from "clsx";
import { type LucideIcon, Pencil, Plus, Send, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { WriteAction, WriteGroup } from "../../../../src/shared/approvals.ts";
import { revealHidden } from "../../lib/json.ts";
import { Badge } from "../../ui/badge.tsx";

const ICONS: Record<WriteAction, LucideIcon> = { create: Plus, update: Pencil, delete: Trash2, other: Send };

export function ActionIcon({ action }: { action: WriteAction }): ReactNode {
  const { t } = useTranslation("plans");
  const Icon = ICONS[action];
  return (
    <Icon
      role="img"
      aria-hidden={false}
      aria-label={t(`action_${action}`)}
      className={clsx(
        "mt-0.5",
        { delete: "text-danger", create: "text-good" }[action as string] ?? "text-muted",
      )}
    />
  );
}

export function UndoBadge({ canUndo }: { canUndo: boolean | null }): ReactNode {
  const { t } = useTranslation("plans");
  if (canUndo) return null;
  return canUndo === null ? <Badge>{t("mayUndo")}</Badge> : <Badge tone="danger">{t("cannotUndo")}</Badge>;
}

interface PlanGroupsProps {
  groups: WriteGroup[];
  /** Adds what matters only before the writes are sent. */
  isWaiting?: boolean;
}

/** A plan in a few lines. The server puts deletions and what cannot be undone first. */
export function PlanGroups({ groups, isWaiting }: PlanGroupsProps): ReactNode {
  const { t } = useTranslation("plans");
  const namesServices = groups.some(({ service }) => service !== groups[0]?.service);
  return (
    <ul aria-label={t("summary")} className="divide-y overflow-hidden rounded-xl border empty:hidden">
      {groups.map(({ text, service, action, can_undo, deferred }) => (
        <li
          key={[service, text, can_undo].join()}
          className={clsx(
            "flex gap-2.5 px-3 py-2",
            isWaiting && (action === "delete" || can_undo === false) && "bg-danger/5 font-medium text-danger",
          )}
        >
          <ActionIcon action={action} />
          <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 gap-y-1">
            <span className="wrap-anywhere mr-auto">{revealHidden(text)}</span>
            {isWaiting && <UndoBadge canUndo={can_undo} />}
            {isWaiting && deferred > 0 && <Badge>{t("deferredCount", { count: deferred })}</Badge>}
            {namesServices && <span className="font-normal text-muted text-xs">{service}</span>}
          </div>
        </li>
      ))}
    </ul>
  );
}
