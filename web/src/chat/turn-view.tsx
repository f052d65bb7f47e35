import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { cutOf } from "../../../src/shared/cut-answers.ts";
import { useAgentName } from "../lib/agents.ts";
import { IconButton } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { AnswerCost } from "./answer-cost.tsx";
import type { Fork, TurnPart } from "./branches.ts";
import { CutNotice } from "./cut-notice.tsx";
import { useConversation } from "./open-conversation.ts";
import { Question } from "./question.tsx";
import { regenerate } from "./run-actions.ts";
import { Steps } from "./steps.tsx";
import { useCanContinue } from "./threads/ownership.ts";
import { plainText, type Turn } from "./turns.ts";
import { VersionSwitch } from "./version-switch.tsx";

interface TurnViewProps {
  turn: Turn;
  forks: Fork[];
  isLast: boolean;
}

export function TurnView({ turn: { id, question, steps }, forks, isLast }: TurnViewProps): ReactNode {
  const { t } = useTranslation("chat");
  const isIdle = useConversation(({ phase }) => phase === "idle");
  const isOpenEnded = useConversation(({ interrupt, failure }) => Boolean(interrupt || failure));
  const canAct = useCanContinue() && isIdle;
  const agent = useAgentName(steps.at(-1)?.message.response_metadata.agent_id);
  const texts = steps.map(({ message }) => plainText(message.content)).filter(Boolean);
  const last = steps.at(-1)?.message;
  const cut = last?.tool_calls.length === 0 ? cutOf(last) : undefined;
  const isFinished = !isLast || (isIdle && !isOpenEnded);
  const versionsOf = (part: TurnPart): ReactNode => {
    const fork = forks.find((each) => each.turnId === id && each.part === part);
    return fork && <VersionSwitch fork={fork} />;
  };

  return (
    <div>
      {question && <Question message={question} canEdit={canAct} versions={versionsOf("question")} />}
      {steps.length > 0 && (
        <article aria-label={t("answer")} aria-busy={isLast && !isIdle} className="flex flex-col gap-1">
          <Steps steps={steps} path={[]} />
          {cut && <CutNotice cut={cut} canContinue={isLast && canAct} />}
          {isFinished && (
            <div className="-ml-2 flex min-h-8 items-center">
              {versionsOf("answer")}
              {texts.length > 0 && <CopyButton text={texts.join("\n\n")} />}
              {isLast && canAct && question && (
                <IconButton icon={RefreshCw} label={t("regenerate")} onClick={() => regenerate(question)} />
              )}
              <span className="ml-2 text-muted text-xs">{agent}</span>
              <AnswerCost runIds={steps.map(({ message }) => message.response_metadata.run_id)} />
            </div>
          )}
        </article>
      )}
      {(steps.length === 0 || !isFinished) && (isIdle || !isLast) && (
        <div className="-ml-2">{versionsOf("answer")}</div>
      )}
    </div>
  );
}
