import type { ReactNode, RefObject } from "react";
import { useTranslation } from "react-i18next";
import type {
  InstallPlan,
  PackageProblem,
  ToolSummary,
} from "../../../src/modules/agents/contract/packages.ts";
import { Badge } from "../ui/badge.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { Notice } from "../ui/notice.tsx";

export function ToolList({ tools }: { tools: (ToolSummary & { new?: boolean })[] }): ReactNode {
  const { t } = useTranslation(["agents", "approvals"]);
  return (
    <ul className="grid gap-2.5">
      {tools.map(({ name, effect, description, new: isNew }) => (
        <li key={name} className="wrap-anywhere">
          <div className="flex flex-wrap items-center gap-2">
            <code className="font-medium text-[13px]">{name}</code>
            <Badge tone={effect === "read" ? "plain" : "caution"}>{t(`approvals:effect_${effect}`)}</Badge>
            {isNew && <Badge tone="danger">{t("newTool")}</Badge>}
          </div>
          <p className="text-muted text-xs">{description}</p>
        </li>
      ))}
    </ul>
  );
}

export function Problems({ problems }: { problems: PackageProblem[] }): ReactNode {
  const { t } = useTranslation("agents");
  if (problems.length === 0) return null;
  const lines = problems.map(({ file, line, field, message }) =>
    [line ? t("atLine", { file, line }) : file, field, message].filter(Boolean).join(": "),
  );
  return (
    <Notice isError>
      <span className="whitespace-pre-line">{lines.join("\n")}</span>
    </Notice>
  );
}

interface PlanDialogProps {
  plan: InstallPlan;
  opener: RefObject<HTMLElement | null>;
  onConfirm(): Promise<void>;
  onClose(): void;
}

/** Shows what a package asks for, before it is installed. */
export function PlanDialog({ plan, onConfirm, ...dialog }: PlanDialogProps): ReactNode {
  const { t } = useTranslation("agents");
  const { name, version, replaces, tools, sub_agents, given_to, left_out } = plan;
  return (
    <FormDialog
      {...dialog}
      title={t(replaces ? "replaceTitle" : "installTitle", { name, version, before: replaces?.version })}
      description={t(tools.length > 0 ? "asksForTools" : "asksForNone")}
      submitLabel={t(replaces ? "replace" : "install")}
      onSubmit={onConfirm}
    >
      {tools.length > 0 && <ToolList tools={tools} />}
      {sub_agents.length > 0 && <p>{t("handsTo", { names: sub_agents.join(", ") })}</p>}
      {given_to.length > 0 && <p>{t("givenTo", { names: given_to.join(", ") })}</p>}
      {left_out.length > 0 && <Notice>{t("leftOut", { names: left_out.join(", ") })}</Notice>}
    </FormDialog>
  );
}
