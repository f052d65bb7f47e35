import { useMutation } from "@tanstack/react-query";
import { Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { McpServer } from "../../../src/modules/mcp/contract/mcp.ts";
import { api } from "../lib/api.ts";
import { dotted } from "../lib/format.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { change, useList } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Badge } from "../ui/badge.tsx";
import { CheckField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";
import { AddButton, EditButton } from "./server-form.tsx";

const STATE_TONES = { signed_in: "good", needed: "caution", lapsed: "danger" } as const;

async function signIn(server: string): Promise<void> {
  const { url } = await api.request("POST", "/mcp-servers/{server}/sign-in", { params: { server } });
  location.assign(url);
}

function ServerRow(server: McpServer): ReactNode {
  const { name, url, via, oauth, agents, tools } = server;
  const { t } = useTranslation(["mcp", "common"]);
  const mayChange = isAdmin(useMe());
  const mark = useMutation({
    mutationFn: (read_only: Record<string, boolean>) =>
      change("PATCH", "/mcp-servers/{server}", { params: { server: name }, body: { read_only } }),
    onError: showError,
  });
  return (
    <div>
      <SectionRow
        label={
          <>
            {name}
            {oauth && <Badge tone={STATE_TONES[oauth.state]}>{t(`state_${oauth.state}`)}</Badge>}
          </>
        }
        detail={dotted(url, via && t("via", { name: via }), agents.join(", "))}
      >
        {mayChange && oauth && (
          <ActionButton
            variant={oauth.state === "signed_in" ? undefined : "primary"}
            action={() => signIn(name)}
          >
            {t(oauth.state === "needed" ? "signIn" : "signInAgain")}
          </ActionButton>
        )}
        {mayChange && oauth?.state !== "needed" && (
          <ActionButton
            action={() => change("POST", "/mcp-servers/{server}/refresh", { params: { server: name } })}
          >
            {t("refresh")}
          </ActionButton>
        )}
        {mayChange && <EditButton server={server} />}
        {mayChange && (
          <DialogButton
            icon={Trash}
            title={t("remove", { name })}
            description={t("removeText")}
            submitLabel={t("common:remove")}
            isDestructive
            onSubmit={() => change("DELETE", "/mcp-servers/{server}", { params: { server: name } })}
          />
        )}
      </SectionRow>
      {oauth?.state === "lapsed" && (
        <div className="px-4 pb-4">
          <Notice isError>{t("lapsedText")}</Notice>
        </div>
      )}
      <fieldset
        hidden={tools.length === 0}
        disabled={!mayChange || mark.isPending}
        className="wrap-anywhere grid min-w-0 gap-3 px-4 pb-4"
      >
        <legend className="mb-3 text-[13px] text-muted">{t("tickReadOnly")}</legend>
        {tools.map((tool) => (
          <CheckField
            key={tool.name}
            label={tool.name}
            hint={dotted(tool.claims_read_only && t("claimsReadOnly"), tool.description)}
            checked={tool.read_only}
            onChange={({ target }) => mark.mutate({ [tool.name]: target.checked })}
          />
        ))}
      </fieldset>
    </div>
  );
}

export default function McpPage(): ReactNode {
  const { t } = useTranslation("mcp");
  return (
    <>
      <Section title={t("remote")} description={t("remoteText")} action={isAdmin(useMe()) && <AddButton />}>
        <LoadedList list={useList("/mcp-servers")} empty={t("none")}>
          {(servers) => servers.map((server) => <ServerRow key={server.name} {...server} />)}
        </LoadedList>
      </Section>
      <Section title={t("own")} description={t("ownText")}>
        <div className="p-4">
          <Secret label={t("ownAddress")} value={`${location.origin}/mcp`} />
        </div>
      </Section>
    </>
  );
}
