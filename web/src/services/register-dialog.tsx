import { type ReactNode, type RefObject, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../lib/api.ts";
import { describeError } from "../lib/errors.ts";
import type { Fields } from "../lib/forms.ts";
import { goTo } from "../lib/navigation.ts";
import { CheckField, Field } from "../ui/fields.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { changeService, uploadDescription, useWarnings } from "./queries.ts";
import {
  AUTH_TYPES,
  AuthFields,
  authIn,
  DescriptionField,
  PresetField,
  presetIn,
  VERBATIM,
} from "./service-fields.tsx";
import { ViaField } from "./via-field.tsx";

interface RegisterDialogProps {
  /** The page's query: `register`, `name` and `auth`. Anyone can write such a link, so it only fills in the form. */
  given: URLSearchParams;
  opener: RefObject<HTMLElement | null>;
  onCancel(): void;
}

export function RegisterDialog({ given, opener, onCancel }: RegisterDialogProps): ReactNode {
  const { t } = useTranslation("services");
  const [file, setFile] = useState<File>();
  const givenUrl = given.get("register") ?? "";

  async function register(fields: Fields): Promise<void> {
    const { name } = await changeService(
      api.request("POST", "/services", {
        body: {
          url: fields.url ?? "",
          name: fields.name || undefined,
          via: fields.via || undefined,
          auth: authIn(fields),
          preset: presetIn(fields),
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

  return (
    <FormDialog
      title={t("register")}
      description={t(givenUrl ? "registerFromLink" : "registerText")}
      submitLabel={t("registerSubmit")}
      opener={opener}
      onSubmit={register}
      draftName={`register ${givenUrl}`}
      onClose={onCancel}
    >
      <Field
        label={t("url")}
        name="url"
        accepts={t("accepts_baseUrl", { ns: "errors" })}
        type="url"
        placeholder="https://netbox.example.com"
        defaultValue={givenUrl}
        required
        {...VERBATIM}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label={t("name")}
          name="name"
          accepts={t("accepts_name", { ns: "errors" })}
          placeholder={t("namePlaceholder")}
          defaultValue={given.get("name") ?? ""}
          maxLength={63}
          {...VERBATIM}
        />
        <PresetField blank={t("detect")} />
      </div>
      <ViaField />
      <AuthFields initial={{ type: AUTH_TYPES.find((type) => type === given.get("auth")) }} />
      <DescriptionField onChoose={setFile} />
      <CheckField label={t("allowWrites")} hint={t("writableText")} name="writable" />
    </FormDialog>
  );
}
