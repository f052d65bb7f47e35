import { Bot } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useAgents, useIsRemoved } from "../../lib/agents.ts";
import { AUTO, chosenAgent, useSavedState } from "../../lib/saved-state.ts";
import { Dropdown } from "../../ui/dropdown.tsx";
import { useCanContinue } from "./ownership.ts";
import { chooseAgent } from "./thread-actions.ts";

export function AgentDropdown({ className }: { className: string }): ReactNode {
  const { t } = useTranslation("threads");
  const agents = useAgents();
  const canWrite = useCanContinue();
  const chosen = useSavedState(chosenAgent);
  // The server routes a thread only once, so Auto would change nothing in one that has its agent.
  const isBound = useSavedState(({ shownThreadId }) => shownThreadId !== null) && chosen !== AUTO;
  const isRemoved = useIsRemoved(chosen);
  return (
    <Dropdown
      label={t("agent")}
      icon={Bot}
      value={chosen}
      onChange={chooseAgent}
      disabled={!canWrite || agents.length === 0}
      className={className}
      options={[
        ...agents.map(({ id, name, description, default: isDefault }) => ({
          value: id,
          label: isDefault ? t("defaultAgent", { name }) : name,
          description,
        })),
        ...(isRemoved ? [{ value: chosen, label: t("removedAgent", { name: chosen }), disabled: true }] : []),
        {
          value: AUTO,
          label: t("auto"),
          description: t(isBound ? "autoIsForNew" : "autoText"),
          disabled: isBound,
        },
      ]}
    />
  );
}
