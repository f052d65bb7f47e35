import { Check, ChevronsUpDown, LogOut } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../lib/api.ts";
import { describeError } from "../../lib/errors.ts";
import { setMe, useMe } from "../../lib/me.ts";
import { useList } from "../../lib/queries.ts";
import { showError } from "../../lib/toasts.ts";
import { FormDialog } from "../../ui/form-dialog.tsx";
import { Logo } from "../../ui/logo.tsx";

async function switchTo(tenant_id: string): Promise<void> {
  setMe(await api.request("PUT", "/me/tenant", { body: { tenant_id } }));
}

async function leave(): Promise<void> {
  await api.request("DELETE", "/me/tenant");
  setMe(null);
}

function Teams(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const { tenant, signed_in_by, email } = useMe();
  const teams = useList("/me/tenants");
  return (
    <>
      <DropdownMenu.RadioGroup
        value={tenant.id}
        onValueChange={(id) => id === tenant.id || switchTo(id).catch(showError)}
      >
        {teams.data?.map(({ id, name, role }) => (
          <DropdownMenu.RadioItem key={id} value={id} className="popup-item">
            <span className="flex-1 truncate font-medium">{name}</span>
            <span className="text-muted text-xs">{t(`common:role_${role}`)}</span>
            <span className="w-4 text-accent">{id === tenant.id && <Check />}</span>
          </DropdownMenu.RadioItem>
        ))}
      </DropdownMenu.RadioGroup>
      <DropdownMenu.Label className="px-2.5 py-2 text-muted text-xs empty:hidden">
        {teams.isPending && t("loadingTeams")}
        {teams.error && describeError(teams.error)}
        {teams.isSuccess && email && signed_in_by === "link" && t("linkOpensOneTeam")}
      </DropdownMenu.Label>
    </>
  );
}

export function TeamSwitcher(): ReactNode {
  const { t } = useTranslation("team");
  const { name } = useMe().tenant;
  const [isLeaving, setLeaving] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger
          ref={trigger}
          aria-label={t("switcher", { name })}
          className="sidebar-row min-w-0 pl-2"
        >
          <Logo size={22} />
          <span className="truncate font-semibold tracking-tight">{name}</span>
          <ChevronsUpDown className="size-3.5 text-muted" />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            align="start"
            sideOffset={4}
            className="popup max-h-[70dvh] w-64 overflow-y-auto"
          >
            <Teams />
            <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
            <DropdownMenu.Item className="popup-item" onSelect={() => setLeaving(true)}>
              <LogOut className="text-muted" />
              {t("leave")}
            </DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {isLeaving && (
        <FormDialog
          opener={trigger}
          title={t("leaveTitle", { name })}
          description={t("leaveText")}
          submitLabel={t("leave")}
          isDestructive
          onSubmit={leave}
          onClose={() => setLeaving(false)}
        />
      )}
    </>
  );
}
