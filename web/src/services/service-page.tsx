import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Service } from "../../../src/modules/services/contract/services.ts";
import type { Options } from "../../../src/shared/client-types.ts";
import { useWritesLocked } from "../chat/approvals/queries.ts";
import { api } from "../lib/api.ts";
import { describeError } from "../lib/errors.ts";
import { dotted, formatDate } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { refresh } from "../lib/queries.ts";
import { showToast } from "../lib/toasts.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Button, LINK_BUTTON } from "../ui/button.tsx";
import { Field, LinesField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Page, Section, SectionRow } from "../ui/page.tsx";
import { EmptyState } from "../ui/states.tsx";
import { LockedNotice } from "./changes/unlock.tsx";
import { INTEGRATIONS, isDatabase, presetNamed } from "./integrations.ts";
import { changeService, uploadDescription, useServices, useWarnings } from "./queries.ts";
import {
  AddressFields,
  AuthFields,
  authIn,
  CredentialFields,
  DescriptionField,
  PresetField,
  VERBATIM,
} from "./service-fields.tsx";
import { ServiceReference } from "./service-reference.tsx";
import { StatusBadge, useStatus } from "./service-status.tsx";
import { viaIn } from "./via-field.tsx";

interface PartProps {
  service: Service;
  /** False for the sample service, where only the read-only setting can be changed. */
  canEdit: boolean;
}

let lastPatch: Promise<unknown> = Promise.resolve();

/** One at a time, since the server refuses a change that crosses another. */
function patch({ name }: Service, body: Options<"PATCH", "/services/{name}">["body"]): Promise<Service> {
  const send = (): Promise<Service> =>
    changeService(api.request("PATCH", "/services/{name}", { params: { name }, body }));
  const sent = lastPatch.then(send, send);
  lastPatch = sent;
  return sent;
}

function Connection({ service, canEdit }: PartProps): ReactNode {
  const { t } = useTranslation(["services", "common"]);
  const { url, via, auth, preset, read_paths, spec_path } = service;
  const status = useStatus(service);
  const isHttp = !isDatabase(preset);
  const save = t("common:save");

  // Sending a description's path makes the server fetch it, which would replace an uploaded one.
  const saveDetails = (fields: Fields): Promise<Service> =>
    patch(service, {
      preset: presetNamed(fields.preset) ?? null,
      read_paths: fields.read_paths?.split(/\s+/).filter(Boolean),
      ...(fields.spec_path !== (spec_path ?? "") && { spec_path: fields.spec_path || null }),
    });

  return (
    <Section title={t("connection")}>
      <SectionRow
        label={
          <>
            {t("status")}
            <StatusBadge service={service} />
          </>
        }
        detail={status.error ? describeError(status.error) : status.data?.message}
      >
        <Button busy={status.isFetching} onClick={() => status.refetch()}>
          {t("check")}
        </Button>
      </SectionRow>
      <SectionRow label={t("url")} detail={dotted(url, via && t("viaName", { name: via }))}>
        {canEdit && (
          <DialogButton
            title={t("changeUrl")}
            description={t(isHttp ? "changeUrlText" : "changeDatabaseUrlText")}
            submitLabel={save}
            isDestructive
            onSubmit={(fields) => patch(service, { url: fields.url, via: viaIn(fields) })}
            editing={{ path: "/services", saved: [url, via] }}
          >
            <AddressFields {...{ preset, url, via }} />
          </DialogButton>
        )}
      </SectionRow>
      <SectionRow
        label={t("auth")}
        detail={
          isHttp || auth.type === "none"
            ? dotted(t(`auth_${auth.type}`), auth.header, auth.username, auth.login_path)
            : t("password")
        }
      >
        {canEdit && (
          <DialogButton
            title={t("setCredentials")}
            description={t("setCredentialsText", { url })}
            submitLabel={save}
            onSubmit={(fields) => patch(service, { auth: authIn(fields) ?? { type: "none" } })}
            editing={{ path: "/services", saved: [url, auth] }}
          >
            {preset && !isHttp ? (
              <CredentialFields preset={preset} />
            ) : (
              <AuthFields initial={auth.type === "none" ? undefined : auth} />
            )}
          </DialogButton>
        )}
      </SectionRow>
      {!service.sample && isHttp && (
        <SectionRow
          label={t("details")}
          detail={dotted(preset ? INTEGRATIONS[preset].title : t("noPreset"), ...read_paths)}
        >
          {canEdit && (
            <DialogButton
              title={t("editDetails")}
              description={t("detailsText")}
              submitLabel={save}
              onSubmit={saveDetails}
              editing={{ path: "/services", saved: [preset, read_paths, spec_path] }}
            >
              <PresetField initial={preset} blank={t("noPreset")} />
              <LinesField
                label={t("readPaths")}
                hint={t("readPathsHint")}
                name="read_paths"
                accepts={t("pathAccepts")}
                defaultValue={read_paths.join("\n")}
                {...VERBATIM}
              />
              <Field
                label={t("specPath")}
                name="spec_path"
                accepts={t("pathAccepts")}
                placeholder="/openapi.json"
                defaultValue={spec_path ?? ""}
                {...VERBATIM}
              />
            </DialogButton>
          )}
        </SectionRow>
      )}
    </Section>
  );
}

function Writes({ service }: { service: Service }): ReactNode {
  const { t } = useTranslation("services");
  const { readonly, preset, token_cannot_write } = service;
  const mayChange = isAdmin(useMe());
  const isLocked = useWritesLocked();
  return (
    <Section title={t("writes")}>
      <SectionRow
        label={t(readonly ? "readOnly" : "writable")}
        detail={t(readonly ? "readOnlyText" : "writableText")}
      >
        {mayChange && (
          <ActionButton action={() => patch(service, { readonly: !readonly })}>
            {t(readonly ? "allowWrites" : "makeReadOnly")}
          </ActionButton>
        )}
      </SectionRow>
      {preset === "influxdb" && (
        <SectionRow label={t(token_cannot_write ? "queriesRead" : "queriesWrite")} detail={t("queriesText")}>
          {mayChange && (
            <ActionButton action={() => patch(service, { token_cannot_write: !token_cannot_write })}>
              {t(token_cannot_write ? "tokenMayWrite" : "tokenCannotWrite")}
            </ActionButton>
          )}
        </SectionRow>
      )}
      {isLocked && !readonly && (
        <div className="p-4">
          <LockedNotice />
        </div>
      )}
    </Section>
  );
}

function Description({ service, canEdit }: PartProps): ReactNode {
  const { t } = useTranslation("services");
  const { name, description, operations } = service;
  const [file, setFile] = useState<File>();

  async function fetchAgain(): Promise<void> {
    const fresh = await changeService(api.request("POST", "/services/{name}/refresh", { params: { name } }));
    showToast(fresh.warning ?? t("refreshed"));
  }

  return (
    <Section title={t("reference")} description={t("referenceText")}>
      <SectionRow
        label={description ? `${description.title} ${description.version}` : t("noDescription")}
        detail={
          description
            ? dotted(
                t("operations", { count: operations }),
                t(`source_${description.source}`, { date: description.at && formatDate(description.at) }),
              )
            : t("noDescriptionText")
        }
      >
        {canEdit && (
          <>
            <ActionButton action={fetchAgain}>{t("refresh")}</ActionButton>
            <DialogButton
              title={t("uploadTitle")}
              description={t("uploadText")}
              submitLabel={t("upload")}
              onSubmit={async () => file && uploadDescription(name, file)}
            >
              <DescriptionField required onChoose={setFile} />
            </DialogButton>
          </>
        )}
      </SectionRow>
      {description && <ServiceReference name={name} label={t("search")} />}
    </Section>
  );
}

function RemoveButton({ name }: { name: string }): ReactNode {
  const { t } = useTranslation(["services", "common"]);
  async function remove(): Promise<void> {
    await api.request("DELETE", "/services/{name}", { params: { name } });
    goTo("/services", { replace: true });
    await refresh("/services");
  }
  return (
    <DialogButton
      label={t("common:remove")}
      title={t("remove", { name })}
      description={t("removeText")}
      submitLabel={t("common:remove")}
      isDestructive
      onSubmit={remove}
    />
  );
}

export function ServicePage({ name }: { name: string }): ReactNode {
  const { t } = useTranslation("services");
  const services = useServices();
  const service = services.data?.find((each) => each.name === name);
  const warning = useWarnings((warnings) => (Object.hasOwn(warnings, name) ? warnings[name] : undefined));
  const mayChange = isAdmin(useMe());
  const canEdit = mayChange && !service?.sample;
  return (
    <Page title={name} actions={service && mayChange && <RemoveButton name={name} />}>
      <Loaded query={services}>
        {() =>
          service ? (
            <>
              {service.sample && <Notice>{t("sampleText")}</Notice>}
              {warning && <Notice isError>{warning}</Notice>}
              <Connection service={service} canEdit={canEdit} />
              {isDatabase(service.preset) ? (
                <Section title={t("schema")} description={t("schemaText")}>
                  <ServiceReference name={name} label={t("searchSchema")} />
                </Section>
              ) : (
                <>
                  <Writes service={service} />
                  <Description service={service} canEdit={canEdit} />
                </>
              )}
            </>
          ) : (
            <EmptyState icon={SearchX} title={t("missing")}>
              <Link href="/services" className={LINK_BUTTON}>
                {t("all")}
              </Link>
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
