import { useMutation } from "@tanstack/react-query";
import { Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { McpServer } from "../../../src/modules/mcp/contract/mcp.ts";
import { dotted } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { change, useList } from "../lib/queries.ts";
import { showError } from "../lib/toasts.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { CheckField, Field } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { Secret } from "../ui/secret.tsx";

const register = ({ name = "", url = "", description, token }: Fields): Promise<McpServer> =>
  change("POST", "/mcp-servers", { body: { name, url, description, token: token || undefined } });

function AddButton(): ReactNode {
  const { t } = useTranslation("mcp");
  return (
    <DialogButton
      variant="primary"
      title={t("add")}
      description={t("addText")}
      submitLabel={t("register")}
      onSubmit={register}
    >
      <Field label={t("name")} name="name" accepts={t("nameAccepts")} maxLength={20} required />
      <Field
        label={t("address")}
        name="url"
        accepts={t("accepts_baseUrl", { ns: "errors" })}
        type="url"
        required
      />
      <Field label={t("description")} hint={t("descriptionHint")} name="description" maxLength={300} />
      <Field
        label={t("token")}
        name="token"
        accepts={t("accepts_secret", { ns: "errors" })}
        type="password"
        autoComplete="off"
      />
    </DialogButton>
  );
}

function ServerRow({ name, url, agents, tools }: McpServer): ReactNode {
  const { t } = useTranslation(["mcp", "common"]);
  const mayChange = isAdmin(useMe());
  const mark = useMutation({
    mutationFn: (read_only: Record<string, boolean>) =>
      change("PATCH", "/mcp-servers/{server}", { params: { server: name }, body: { read_only } }),
    onError: showError,
  });
  return (
    <div>
      <SectionRow label={name} detail={dotted(url, agents.join(", "))}>
        {mayChange && (
          <ActionButton
            action={() => change("POST", "/mcp-servers/{server}/refresh", { params: { server: name } })}
          >
            {t("refresh")}
          </ActionButton>
        )}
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
      <fieldset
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
