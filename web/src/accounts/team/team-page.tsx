import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "../../../../src/shared/limits.ts";
import { changeSample, LoadSampleButton, useTables } from "../../admin/public.ts";
import { api, apiUrl, refreshMe } from "../../lib/api.ts";
import type { Fields } from "../../lib/forms.ts";
import { setMe, useMe } from "../../lib/me.ts";
import { change, useGet } from "../../lib/queries.ts";
import { showError } from "../../lib/toasts.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { DownloadLink } from "../../ui/download.tsx";
import { CheckField, Field, LinesField } from "../../ui/fields.tsx";
import { DialogButton } from "../../ui/form-dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Section, SectionRow } from "../../ui/page.tsx";
import { SaveForm } from "../../ui/save-form.tsx";

async function saveSettings(
  { name, cors_origins = "", instructions = "" }: Fields,
  saved: string,
): Promise<void> {
  // A form sends each line break as CRLF.
  const typed = instructions.replaceAll("\r\n", "\n");
  await change("PATCH", "/settings", {
    body: {
      name,
      ...(typed !== saved && { instructions: typed }),
      cors_origins: cors_origins.split(/[\s,]+/).filter(Boolean),
    },
  });
  await refreshMe();
}

function General(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const settings = useGet("/settings");
  return (
    <Section title={t("general")}>
      <Loaded query={settings}>
        {({ name, instructions, cors_origins }) => (
          <SaveForm
            onSave={(fields) => saveSettings(fields, instructions)}
            editing={{ path: "/settings", saved: [name, instructions, cors_origins] }}
          >
            <Field label={t("common:teamName")} name="name" defaultValue={name} maxLength={200} required />
            <LinesField
              label={t("instructions")}
              hint={t("instructionsHint", { limit: LIMITS.instructionChars })}
              name="instructions"
              rows={6}
              placeholder={t("instructionsExample")}
              defaultValue={instructions}
            />
            <LinesField
              label={t("origins")}
              hint={t("originsHint")}
              name="cors_origins"
              placeholder="https://app.example.com"
              spellCheck={false}
              defaultValue={cors_origins.join("\n")}
            />
          </SaveForm>
        )}
      </Loaded>
    </Section>
  );
}

/** A checkbox that saves at once. As part of the form, saving another field could overwrite it with a stale value. */
function WriteSetting({
  name,
  isOn,
}: {
  name: "enable_api_write" | "second_approver";
  isOn: boolean;
}): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const [wanted, setWanted] = useState<boolean>();
  const save = useMutation({
    mutationFn: (value: boolean) => change("PATCH", "/settings", { body: { [name]: value } }),
    onError: showError,
    onSettled: () => setWanted(undefined),
  });
  return (
    <div className="p-4">
      <CheckField
        label={t(name)}
        hint={t(`${name}_hint`)}
        checked={wanted ?? isOn}
        onChange={({ target }) => {
          setWanted(target.checked);
          save.mutate(target.checked);
        }}
      />
    </div>
  );
}

function Writes(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  return (
    <Section title={t("changesTitle")} description={t("settingsText")}>
      <Loaded query={useGet("/settings")}>
        {(settings) =>
          (["enable_api_write", "second_approver"] as const).map((name) => (
            <WriteSetting key={name} name={name} isOn={settings[name]} />
          ))
        }
      </Loaded>
    </Section>
  );
}

function SampleLab(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const tables = useTables();
  const count = tables.data?.filter(({ sample }) => sample).length;
  return (
    <Section title={t("sample")}>
      <Loaded query={tables}>
        {() => (
          <SectionRow
            label={count ? t("sampleTables", { count }) : t("sampleAbsent")}
            detail={t("common:sampleText")}
          >
            {count ? (
              <DialogButton
                title={t("removeSample")}
                description={t("removeSampleText")}
                submitLabel={t("common:remove")}
                isDestructive
                onSubmit={() => changeSample("DELETE")}
              />
            ) : (
              <LoadSampleButton />
            )}
          </SectionRow>
        )}
      </Loaded>
    </Section>
  );
}

function Ownership(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const { name } = useMe().tenant;

  async function deleteTeam(body: Fields): Promise<void> {
    if (body.name?.trim() !== name) throw new Error(t("wrongName"));
    await api.request("DELETE", "/tenant", { body: { name } });
    setMe(null);
  }

  return (
    <Section title={t("yourData")}>
      <SectionRow label={t("export")} detail={t("exportText")}>
        <DownloadLink href={apiUrl("GET", "/tenant/export")} className={LINK_BUTTON}>
          <Download />
          {t("downloadZip")}
        </DownloadLink>
      </SectionRow>
      <SectionRow label={t("deleteTeam")} detail={t("deleteText")}>
        <DialogButton
          variant="danger"
          title={t("deleteTeam")}
          description={t("deleteText")}
          submitLabel={t("deleteForGood")}
          isDestructive
          onSubmit={deleteTeam}
        >
          <Field label={t("typeName", { name })} name="name" autoComplete="off" required />
        </DialogButton>
      </SectionRow>
    </Section>
  );
}

export default function TeamPage(): ReactNode {
  const { t } = useTranslation(["team", "common"]);
  const { tenant, role } = useMe();
  return (
    <>
      {tenant.suspended ? (
        <Notice isError>{t("common:suspendedText")}</Notice>
      ) : (
        <>
          <General />
          <Writes />
          <SampleLab />
        </>
      )}
      {role === "owner" && <Ownership />}
    </>
  );
}
