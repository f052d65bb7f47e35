import { Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { LastRun } from "../../../src/modules/automation/contract/crons.ts";
import { useAgents } from "../lib/agents.ts";
import { formatTime } from "../lib/format.ts";
import { threadPath } from "../lib/navigation.ts";
import { ErrorText } from "../ui/errors.tsx";
import { SelectField } from "../ui/fields.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";

export function AgentField(): ReactNode {
  const { t } = useTranslation("automation");
  return (
    <SelectField
      label={t("agent")}
      name="agent"
      options={useAgents().map(({ id, name }) => ({ value: id, label: name }))}
    />
  );
}

/** `isOwn` says whether its thread is one that the reader can open. */
export function LastRunLine({ run, isOwn }: { run: LastRun | null; isOwn: boolean }): ReactNode {
  const { t } = useTranslation("automation");
  if (!run) return null;
  const time = formatTime(run.at);
  if (run.error)
    return (
      <div className="text-danger">
        <ErrorText text={t("notStarted", { time })} detail={run.error} isDetailNeeded />
      </div>
    );
  if (!isOwn || !run.thread_id) return <p>{t("lastRun", { time })}</p>;
  return (
    <Link href={threadPath(run.thread_id)} className="block w-fit rounded text-accent hover:underline">
      {t("lastRun", { time })}
    </Link>
  );
}

export function DeleteButton({ name, onDelete }: { name: string; onDelete(): Promise<unknown> }): ReactNode {
  const { t } = useTranslation(["automation", "common"]);
  return (
    <DialogButton
      icon={Trash}
      title={t("delete", { name })}
      description={t("deleteText")}
      submitLabel={t("common:delete")}
      isDestructive
      onSubmit={onDelete}
    />
  );
}
