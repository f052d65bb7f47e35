import { ArrowRight, LockOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { unlockWrites, useWritesLocked } from "../chat/approvals/queries.ts";
import { useConversation } from "../chat/open-conversation.ts";
import { sendMessage } from "../chat/run-actions.ts";
import { plainText, turnsOf } from "../chat/turns.ts";
import { isAdmin, useCanWrite, useMe } from "../lib/me.ts";
import { useServices } from "../services/public.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Button } from "../ui/button.tsx";
import { SAMPLE_PLAN } from "./sample-plan.ts";

// A walk through diff, approve and undo on the sample lab. It is made of commands, so it needs no model.

const READ = "/api sample-inventory /devices";
const WRITE = '/api sample-inventory PATCH /devices/3 {"site": "branch"}';

interface TourCardProps {
  title: string;
  text: string;
  command?: string;
  children: ReactNode;
}

function TourCard({ title, text, command, children }: TourCardProps): ReactNode {
  return (
    <section
      aria-label={title}
      className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-xl border border-accent/30 bg-accent/5 px-4 py-3"
    >
      <div className="min-w-0 flex-1 basis-72">
        <p className="font-medium">{title}</p>
        <p className="mt-0.5 text-muted">{text}</p>
        {command && <p className="wrap-anywhere mt-1.5 font-mono text-muted text-xs">{command}</p>}
      </div>
      {children}
    </section>
  );
}

export function TourStart(): ReactNode {
  const { t } = useTranslation("sample");
  const canWrite = useCanWrite();
  if (!useServices().data?.some(({ sample }) => sample) || !canWrite) return null;
  return (
    <div className="flex flex-col gap-2">
      <TourCard title={t("plan")} text={t("planText")}>
        <Button variant="primary" onClick={() => sendMessage(SAMPLE_PLAN)}>
          {t("planStart")}
          <ArrowRight />
        </Button>
      </TourCard>
      <TourCard title={t("tour")} text={t("tourText")} command={READ}>
        <Button onClick={() => sendMessage(READ)}>
          {t("tourStart")}
          <ArrowRight />
        </Button>
      </TourCard>
    </div>
  );
}

function TourWrite(): ReactNode {
  const { t } = useTranslation(["sample", "writes"]);
  const isLocked = useWritesLocked();
  const mayUnlock = isAdmin(useMe());
  if (isLocked === undefined) return null;
  const lock = isLocked ? ` ${t(mayUnlock ? "writes:locked" : "writes:lockedAskAdmin")}` : "";

  async function propose(): Promise<void> {
    if (isLocked) await unlockWrites();
    await sendMessage(WRITE);
  }

  return (
    <TourCard title={t("tourWrite")} text={t("tourWriteText") + lock} command={WRITE}>
      <ActionButton variant="primary" disabled={isLocked && !mayUnlock} action={propose}>
        {isLocked && <LockOpen />}
        {t(isLocked && mayUnlock ? "tourUnlock" : "tourPropose")}
      </ActionButton>
    </TourCard>
  );
}

/** Offers the write once the inventory has been read. The approval card and its Undo are the rest of the walk. */
export function TourNext(): ReactNode {
  const { question, steps = [] } = turnsOf(useConversation(({ main }) => main)).at(-1) ?? {};
  const hasRead =
    question && plainText(question.content) === READ && steps[0]?.results[0]?.status === "success";
  return hasRead && <TourWrite />;
}
