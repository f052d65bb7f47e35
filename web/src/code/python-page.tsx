import { useMutation } from "@tanstack/react-query";
import { Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { PythonPackage } from "../../../src/modules/code/contract/python.ts";
import { dotted } from "../lib/format.ts";
import type { Fields } from "../lib/forms.ts";
import { isAdmin, useMe } from "../lib/me.ts";
import { change, useList } from "../lib/queries.ts";
import { Button } from "../ui/button.tsx";
import { ErrorNotice } from "../ui/errors.tsx";
import { LinesField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { LoadedList } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section, SectionRow } from "../ui/page.tsx";
import { PickFiles } from "../ui/pick-files.tsx";

/** A space starts another package, unless it is within one, as in `jinja2 >= 3, < 4`. */
const BETWEEN_PACKAGES = /\n|(?<=[\w\]*]),?[ \t]+(?=[a-z](?![^[]*\]))/i;

const addByName = ({ requirements = "" }: Fields): Promise<unknown> =>
  change("POST", "/python/packages", {
    body: { requirements: requirements.split(BETWEEN_PACKAGES).flatMap((each) => each.trim() || []) },
  });

async function uploadWheels(files: File[]): Promise<unknown> {
  const form = new FormData();
  for (const file of files) form.append("wheel", file);
  const encoded = new Response(form);
  const headers = { "content-type": String(encoded.headers.get("content-type")) };
  return change("POST", "/python/wheels", { headers, body: await encoded.blob() });
}

function PackageRow({ shown, all }: { shown: PythonPackage; all: PythonPackage[] }): ReactNode {
  const { name, version, modules, sha256, native, warning } = shown;
  const { t } = useTranslation(["code", "common"]);
  const users = all.filter(({ needs }) => needs.includes(name)).map((user) => user.name);
  const imports = modules.filter((module) => !module.startsWith("_"));
  const mayRemove = isAdmin(useMe()) && shown.requested;
  return (
    <div>
      <SectionRow
        label={`${name} ${version}`}
        detail={
          <>
            {dotted(
              imports.length > 0 && `import ${imports.join(", ")}`,
              users.length > 0 && t("neededBy", { names: users.join(", ") }),
              native.length > 0 && t("withoutNative"),
            )}
            <span className="block break-all font-mono text-xs">sha256:{sha256}</span>
          </>
        }
      >
        {mayRemove && (
          <DialogButton
            icon={Trash}
            title={t("removePackage", { name })}
            description={t("removePackageText")}
            submitLabel={t("common:remove")}
            isDestructive
            onSubmit={() =>
              change("DELETE", "/python/packages/{python_package}", { params: { python_package: name } })
            }
          />
        )}
      </SectionRow>
      {warning && (
        <div className="wrap-anywhere px-4 pb-4" lang="en">
          <Notice isError>{warning}</Notice>
        </div>
      )}
    </div>
  );
}

export default function PythonPage(): ReactNode {
  const { t } = useTranslation("code");
  const list = useList("/python/packages");
  const upload = useMutation({ mutationFn: uploadWheels, onSuccess: () => list.refetch() });
  const actions = (
    <div className="flex flex-wrap gap-2">
      <PickFiles
        accept=".whl"
        dropLabel={t("dropWheels")}
        onFiles={(files) => files.length > 0 && upload.mutate(files)}
      >
        {(open) => (
          <Button busy={upload.isPending} onClick={open}>
            {t("uploadWheels")}
          </Button>
        )}
      </PickFiles>
      <DialogButton
        title={t("addPackages")}
        description={t("addPackagesText")}
        submitLabel={t("add")}
        onSubmit={addByName}
      >
        <LinesField
          name="requirements"
          label={t("names")}
          hint={t("namesHint")}
          required
          spellCheck={false}
        />
      </DialogButton>
    </div>
  );
  return (
    <Section title={t("packages")} description={t("packagesText")} action={isAdmin(useMe()) && actions}>
      {upload.isError && (
        <div className="p-4">
          <ErrorNotice error={upload.error} />
        </div>
      )}
      <LoadedList list={list} empty={t("noPackages")}>
        {(all) => all.map((shown) => <PackageRow key={shown.name} shown={shown} all={all} />)}
      </LoadedList>
    </Section>
  );
}
