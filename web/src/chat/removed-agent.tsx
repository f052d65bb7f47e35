import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useAgents, useIsRemoved } from "../lib/agents.ts";
import { chosenAgent, useSavedState } from "../lib/saved-state.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { useCanContinue } from "./threads/ownership.ts";
import { chooseAgent } from "./threads/thread-actions.ts";

/** Says that the chat's agent is gone, and offers the default one. */
export function RemovedAgent(): ReactNode {
  const { t } = useTranslation("threads");
  const chosen = useSavedState(chosenAgent);
  const canContinue = useCanContinue();
  const isRemoved = useIsRemoved(chosen);
  const [other] = useAgents();
  if (!other || !canContinue || !isRemoved) return null;
  const offer = (
    <Button onClick={() => chooseAgent(other.id)}>{t("continueWith", { name: other.name })}</Button>
  );
  return (
    <div className="mb-2">
      <Notice action={offer}>{t("agentRemoved", { name: chosen })}</Notice>
    </div>
  );
}
