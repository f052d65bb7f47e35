import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { CALLBACK_PAGE } from "../../../src/modules/mcp/contract/callback.ts";
import type { McpServer, McpServerChanges } from "../../../src/modules/mcp/contract/mcp.ts";
import type { Fields } from "../lib/forms.ts";
import { change } from "../lib/queries.ts";
import { ViaField, viaIn } from "../services/public.ts";
import { Field, SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Secret } from "../ui/secret.tsx";

function bodyOf(fields: Fields, before?: McpServer): McpServerChanges & { url: string } {
  const { url = "", description, token, client_id = "", client_secret, scope } = fields;
  const common = { url, description, via: viaIn(fields) };
  if (fields.auth === "token") return { ...common, token: token || undefined, oauth: null };
  const saved = before?.oauth;
  // Sending the settings again would end the sign-in.
  if (saved && !client_secret && client_id === (saved.client_id ?? "") && scope === (saved.scope ?? ""))
    return common;
  const oauth = {
    client_id: client_id || null,
    client_secret: client_secret || undefined,
    scope: scope || null,
  };
  return { ...common, oauth };
}

function ServerFields({ server }: { server?: McpServer }): ReactNode {
  const { t } = useTranslation("mcp");
  const oauth = server?.oauth;
  const [auth, setAuth] = useState(oauth ? (oauth.client_id ? "client" : "oauth") : "token");
  const secretField = (label: string, name: string, isSaved?: boolean): ReactNode => (
    <Field
      {...{ label, name }}
      hint={isSaved ? t("tokenKept") : undefined}
      accepts={t("accepts_secret", { ns: "errors" })}
      type="password"
      autoComplete="new-password"
    />
  );
  return (
    <>
      <Field
        label={t("address")}
        name="url"
        accepts={t("accepts_baseUrl", { ns: "errors" })}
        type="url"
        defaultValue={server?.url}
        required
      />
      <ViaField initial={server?.via} />
      <Field
        label={t("description")}
        hint={t("descriptionHint")}
        name="description"
        defaultValue={server?.description}
        maxLength={300}
      />
      <SelectField
        label={t("auth")}
        name="auth"
        value={auth}
        onChange={(event) => setAuth(event.target.value)}
        options={(["token", "oauth", "client"] as const).map((value) => ({
          value,
          label: t(`auth_${value}`),
        }))}
      />
      {auth === "token" && secretField(t("token"), "token", server?.has_token && !oauth)}
      {auth === "client" && (
        <>
          <Secret label={t("redirectAddress")} value={location.origin + CALLBACK_PAGE} />
          <Field
            label={t("clientId")}
            name="client_id"
            defaultValue={oauth?.client_id ?? ""}
            autoComplete="off"
            required
          />
          {secretField(t("clientSecret"), "client_secret", oauth?.has_client_secret)}
        </>
      )}
      {auth !== "token" && (
        <Field label={t("scope")} hint={t("scopeHint")} name="scope" defaultValue={oauth?.scope ?? ""} />
      )}
    </>
  );
}

export function AddButton(): ReactNode {
  const { t } = useTranslation("mcp");
  return (
    <DialogButton
      variant="primary"
      title={t("add")}
      description={t("addText")}
      submitLabel={t("register")}
      onSubmit={(fields) =>
        change("POST", "/mcp-servers", { body: { ...bodyOf(fields), name: fields.name ?? "" } })
      }
    >
      <Field label={t("name")} name="name" accepts={t("nameAccepts")} maxLength={20} required />
      <ServerFields />
    </DialogButton>
  );
}

export function EditButton({ server }: { server: McpServer }): ReactNode {
  const { t } = useTranslation(["mcp", "common"]);
  const params = { server: server.name };
  return (
    <DialogButton
      icon={Pencil}
      title={t("edit", { name: server.name })}
      description={t("editText")}
      submitLabel={t("common:save")}
      onSubmit={(fields) =>
        change("PATCH", "/mcp-servers/{server}", { params, body: bodyOf(fields, server) })
      }
    >
      <ServerFields server={server} />
    </DialogButton>
  );
}
