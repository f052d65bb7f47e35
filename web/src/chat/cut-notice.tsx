import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Cut } from "../../../src/shared/cut-answers.ts";
import { Button } from "../ui/button.tsx";
import { Remedy } from "../ui/errors.tsx";
import { Notice } from "../ui/notice.tsx";
import { sendMessage } from "./run-actions.ts";

/** Says why an answer ends early, and offers to go on with it. */
export function CutNotice({ cut, canContinue }: { cut: Cut; canContinue: boolean }): ReactNode {
  const { t } = useTranslation("chat");
  const actions = canContinue && (
    <>
      {cut === "credits" && <Remedy kind="insufficient_credits" />}
      <Button onClick={() => sendMessage(t("continueMessage"))}>{t("continue")}</Button>
    </>
  );
  return <Notice action={actions}>{t(cut === "stopped" ? cut : `cut_${cut}`)}</Notice>;
}
