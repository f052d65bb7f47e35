import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Cut } from "../../../src/shared/cut-answers.ts";
import { Button } from "../ui/button.tsx";
import { Slot } from "../ui/slot.tsx";
import { Notice } from "../ui/states.tsx";
import { sendMessage } from "./run-actions.ts";

/** Says why an answer ends early, and offers to go on with it. */
export function CutNotice({ cut, canContinue }: { cut: Cut; canContinue: boolean }): ReactNode {
  const { t } = useTranslation("chat");
  const actions = canContinue && (
    <>
      {cut === "credits" && <Slot name="addCredits" props={{}} />}
      <Button onClick={() => sendMessage(t("continueMessage"))}>{t("continue")}</Button>
    </>
  );
  return <Notice action={actions}>{t(cut === "stopped" ? cut : `cut_${cut}`)}</Notice>;
}
