import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { catchFocus } from "../lib/focus.ts";
import { IconButton } from "../ui/button.tsx";
import type { Fork } from "./branches.ts";
import { useConversation } from "./open-conversation.ts";
import { switchBranch } from "./run-actions.ts";
import { useCanContinue } from "./threads/ownership.ts";

/** The arrow that was last pressed. Changing version replaces the element, and the new arrow takes the focus from this. */
let pressed: { forkId: string; step: number } | undefined;

function Arrow({ fork, step }: { fork: Fork; step: 1 | -1 }): ReactNode {
  const { t } = useTranslation("chat");
  // Leaving a branch would withdraw the request for approval that waits on it.
  const isFree = useConversation(({ phase, interrupt }) => phase === "idle" && !interrupt);
  const tip = useCanContinue() && isFree ? fork.tips[fork.position + step] : undefined;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (pressed?.forkId !== fork.id || pressed.step !== step) return;
    pressed = undefined;
    catchFocus(button.current);
  }, [fork.id, step]);

  function go(): void {
    if (!tip) return;
    pressed = { forkId: fork.id, step };
    void switchBranch(tip);
  }

  return (
    <IconButton
      ref={button}
      icon={step < 0 ? ChevronLeft : ChevronRight}
      label={t(step < 0 ? "previousVersion" : "nextVersion")}
      // A button that is really disabled would drop the focus at the last version.
      aria-disabled={!tip}
      className="aria-disabled:pointer-events-none aria-disabled:opacity-40"
      onClick={go}
    />
  );
}

export function VersionSwitch({ fork }: { fork: Fork }): ReactNode {
  const { t } = useTranslation("chat");
  return (
    <fieldset aria-label={t(`versionsOf_${fork.part}`)} className="flex items-center text-muted text-xs">
      <Arrow fork={fork} step={-1} />
      <span aria-live="polite" className="tabular-nums">
        {`${fork.position + 1}/${fork.tips.length}`}
      </span>
      <Arrow fork={fork} step={1} />
    </fieldset>
  );
}
