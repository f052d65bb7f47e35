import type { ReactNode, RefObject } from "react";
import { useTranslation } from "react-i18next";
import type { ImportedSnapshot } from "../../../../src/modules/network/contract/network.ts";
import { BUILT_IN_PLATFORMS } from "../../../../src/modules/network/contract/network-names.ts";
import { COMMON_ENCODINGS } from "../../../../src/shared/decode-text.ts";
import { Field, LinesField } from "../../ui/fields.tsx";
import { DialogButton, FormDialog } from "../../ui/form-dialog.tsx";
import { importFiles, importText, type Picked, pathOf } from "./imports.ts";

interface Props {
  onImported(result: ImportedSnapshot): Promise<void>;
}

/** As a `datetime-local` field takes it. Swedish is the locale that writes it nearly so. */
const toField = (time: Date): string => time.toLocaleString("sv").replace(" ", "T");

const fromField = (value: string | undefined): string | undefined => value && new Date(value).toISOString();

function SuggestingField({ name, values }: { name: "platform" | "encoding"; values: string[] }): ReactNode {
  const { t } = useTranslation("network");
  return (
    <>
      <Field name={name} label={t(name)} hint={t(`${name}Hint`)} list={`${name}-values`} maxLength={40} />
      <datalist id={`${name}-values`}>
        {values.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}

interface FilesProps extends Props, Picked {
  opener: RefObject<HTMLElement | null>;
  onClose(): void;
}

export function ImportFilesDialog({ files, captured, onImported, ...dialog }: FilesProps): ReactNode {
  const { t } = useTranslation("network");
  const { time, from } = captured;
  const name = pathOf(files[0] as File).split("/")[0];
  return (
    <FormDialog
      {...dialog}
      title={t("importFiles", { count: files.length })}
      description={t("importFilesText", { name })}
      submitLabel={t("import")}
      draftName={`network import ${name} ${time.getTime()}`}
      onSubmit={async ({ at, platform, encoding }) =>
        onImported(await importFiles(files, { collected_at: fromField(at), platform, encoding }))
      }
    >
      <Field
        name="at"
        type="datetime-local"
        step={1}
        required
        defaultValue={toField(time)}
        label={t("capturedAt")}
        hint={t(`capturedBy_${from}`)}
      />
      <SuggestingField name="platform" values={BUILT_IN_PLATFORMS} />
      <SuggestingField name="encoding" values={COMMON_ENCODINGS} />
    </FormDialog>
  );
}

export function PasteButton({ onImported }: Props): ReactNode {
  const { t } = useTranslation("network");
  return (
    <DialogButton
      label={t("paste")}
      title={t("pasteTitle")}
      description={t("pasteText")}
      submitLabel={t("import")}
      onSubmit={async ({ text = "", device, command, platform, at }) =>
        onImported(await importText(text, { device, command, platform, collected_at: fromField(at) }))
      }
    >
      <LinesField
        name="text"
        label={t("output")}
        rows={10}
        required
        spellCheck={false}
        className="field font-mono"
      />
      <Field name="device" label={t("device")} hint={t("withoutPrompt")} maxLength={200} />
      <Field name="command" label={t("command")} hint={t("withoutPrompt")} maxLength={200} />
      <SuggestingField name="platform" values={BUILT_IN_PLATFORMS} />
      <Field name="at" type="datetime-local" label={t("capturedAt")} hint={t("capturedNow")} />
    </DialogButton>
  );
}
