import { useMutation } from "@tanstack/react-query";
import { sumBy } from "es-toolkit";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import {
  describeProblem,
  findLayout,
  sizeProblem,
} from "../../../src/modules/agents/contract/package-layout.ts";
import type { InstallPlan, NewPackage } from "../../../src/modules/agents/contract/packages.ts";
import type { PackageFiles } from "../../../src/shared/package-files.ts";
import { readText } from "../lib/read-text.ts";
import { showError } from "../lib/toasts.ts";
import { Button } from "../ui/button.tsx";
import { checkPackage, installPackage } from "./packages.ts";
import { PlanDialog } from "./plan-dialog.tsx";

async function planFolder(picked: File[]): Promise<{ body: NewPackage; plan: InstallPlan }> {
  const byPath = new Map(picked.map((file) => [file.webkitRelativePath, file]));
  const layout = findLayout([...byPath.keys()]);
  if ("problem" in layout) throw new Error(layout.problem);
  const taken = [...layout.taken].map(([path, given]) => ({ path, file: byPath.get(given) as File }));
  const tooLarge = sizeProblem(
    taken.length,
    sumBy(taken, ({ file }) => file.size),
  );
  if (tooLarge) throw new Error(tooLarge);

  const files: PackageFiles = {};
  for (const { path, file } of taken) files[path] = await readText(file);
  const body: NewPackage = { files, folder: layout.folder, source: "managed" };
  const { plan, problems } = await checkPackage(body);
  if (!plan) throw new Error(problems.map(describeProblem).join("\n"));
  return { body, plan: { ...plan, left_out: layout.leftOut } };
}

export function InstallFolder(): ReactNode {
  const { t } = useTranslation("agents");
  const opener = useRef<HTMLButtonElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const { data, mutate, reset, isPending } = useMutation({ mutationFn: planFolder, onError: showError });
  return (
    <>
      <Button ref={opener} busy={isPending} onClick={() => picker.current?.click()}>
        {t("installFolder")}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        {...{ webkitdirectory: "" }}
        onChange={({ target }) => {
          if (target.files?.length) mutate([...target.files]);
          target.value = "";
        }}
      />
      {data && (
        <PlanDialog
          plan={data.plan}
          opener={opener}
          onConfirm={() => installPackage(data.body)}
          onClose={reset}
        />
      )}
    </>
  );
}
