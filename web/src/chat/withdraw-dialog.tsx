import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { FormDialog } from "../ui/form-dialog.tsx";
import { useConversation } from "./open-conversation.ts";

function Question({ send }: { send(): void }): ReactNode {
  const { t } = useTranslation("approvals");
  const opener = useRef(document.activeElement as HTMLElement | null);
  return (
    <FormDialog
      title={t("withdrawTitle")}
      description={t("withdrawText")}
      submitLabel={t("withdrawAndSend")}
      isDestructive
      opener={opener}
      onSubmit={async () => send()}
      onClose={() => useConversation.setState({ sendAnyway: undefined })}
    />
  );
}

/** Asks before a message is sent that would withdraw a write from the approvals inbox. */
export function WithdrawDialog(): ReactNode {
  const sendAnyway = useConversation((conversation) => conversation.sendAnyway);
  return sendAnyway && <Question send={sendAnyway} />;
}
