import { type ReactNode, type RefObject, useState } from "react";
import { useTranslation } from "react-i18next";
import { freeServiceName } from "../../../src/modules/services/contract/services.ts";
import { api } from "../lib/api.ts";
import { describeError } from "../lib/errors.ts";
import type { Fields } from "../lib/forms.ts";
import { goTo } from "../lib/navigation.ts";
import { CheckField, Field } from "../ui/fields.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { INTEGRATIONS, presetNamed } from "./integrations.ts";
import { changeService, uploadDescription, useServices, useWarnings } from "./queries.ts";
import {
  AddressFields,
  AUTH_TYPES,
  AuthFields,
  authIn,
  CredentialFields,
  DescriptionField,
  PresetField,
  VERBATIM,
} from "./service-fields.tsx";

interface RegisterDialogProps {
  /** The page's query: `register`, `preset`, `name` and `auth`. Anyone can write such a link, so it only fills in the form. */
  given: URLSearchParams;
  opener: RefObject<HTMLElement | null>;
  onCancel(): void;
}

export function RegisterDialog({ given, opener, onCancel }: RegisterDialogProps): ReactNode {
  const { t } = useTranslation(["services", "integrations"]);
  const [file, setFile] = useState<File>();
  const givenUrl = given.get("register") ?? "";
  const preset = presetNamed(given.get("preset") ?? /^(postgres|mysql)(?:ql)?:/.exec(givenUrl)?.[1]);
  const system = preset && INTEGRATIONS[preset];
  const services = useServices().data ?? [];
  // A service that is named for its system is easy for people and agents to ask for.
  const usualName = preset && freeServiceName(preset, services);

  async function register(fields: Fields): Promise<void> {
    const { name } = await changeService(
      api.request("POST", "/services", {
        body: {
          url: fields.url ?? "",
          name: fields.name || usualName,
          via: fields.via || undefined,
          auth: authIn(fields),
          preset: preset ?? presetNamed(fields.preset),
          readonly: !fields.writable,
          if_exists: "raise",
        },
      }),
    );
    // The service exists by now, so a refused file is reported on its page and not in this form.
    if (file)
      await uploadDescription(name, file).catch((error: unknown) =>
        useWarnings.setState({ [name]: t("uploadFailed", { reason: describeError(error) }) }),
      );
    goTo(`/services/${name}`, { replace: true });
  }

  const lead = givenUrl ? t("registerFromLink") : t(system ? "integrations:connectText" : "registerText");
  const nameField = (
    <Field
      label={t("name")}
      name="name"
      accepts={t("accepts_name", { ns: "errors" })}
      placeholder={usualName ?? t("namePlaceholder")}
      defaultValue={given.get("name") ?? ""}
      maxLength={63}
      {...VERBATIM}
    />
  );
  return (
    <FormDialog
      title={system ? t("integrations:connect", { title: system.title }) : t("register")}
      description={preset === "github" ? `${lead} ${t("integrations:untried_github")}` : lead}
      submitLabel={t("registerSubmit")}
      opener={opener}
      onSubmit={register}
      draftName={`register ${preset ?? ""} ${givenUrl}`}
      onClose={onCancel}
    >
      <AddressFields preset={preset} url={givenUrl} />
      {preset ? (
        <>
          <CredentialFields preset={preset} />
          {nameField}
        </>
      ) : (
        <>
          <div className="grid gap-4 sm:grid-cols-2">
            {nameField}
            <PresetField blank={t("detect")} />
          </div>
          <AuthFields initial={{ type: AUTH_TYPES.find((type) => type === given.get("auth")) }} />
          <DescriptionField onChoose={setFile} />
        </>
      )}
      {!system?.onlyReads && <CheckField label={t("allowWrites")} hint={t("writableText")} name="writable" />}
    </FormDialog>
  );
}
