import { clsx } from "clsx";
import { Brain, Check, CirclePause, LoaderCircle, Lock, StickyNote, X } from "lucide-react";
import { type ReactNode, Suspense, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { ToolCall, ToolMessage } from "../../../src/shared/messages.ts";
import { shortfallOf } from "../../../src/shared/shortfall.ts";
import { useAgentName } from "../lib/agents.ts";
import { parseObject } from "../lib/json.ts";
import { registered, type ToolView } from "../lib/module.ts";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { HiddenSecrets } from "./hidden-secrets.tsx";
import { MadeFiles } from "./made-files.tsx";
import { Markdown } from "./markdown.tsx";
import { useConversation } from "./open-conversation.ts";
import { textIn } from "./result-fields.tsx";
import { isTable } from "./result-table.tsx";
import { SummaryMarker } from "./summary.tsx";
import { CallContext, HardBlock, HeldBack, ToolArguments, ToolOutput } from "./tool-details.tsx";
import { plainText, type Step, turnsOf } from "./turns.ts";
import { useWholeResult } from "./use-whole-result.ts";

const viewOf = (tool: string): ToolView =>
  registered("toolViews").find((views) => Object.hasOwn(views, tool))?.[tool] ?? {};

const INDENTED = "mt-1 mb-2 ml-2 flex flex-col gap-2 border-l pl-4";

const MARKS = {
  running: { icon: LoaderCircle, className: "text-accent motion-safe:animate-spin" },
  waiting: { icon: CirclePause, className: "text-caution" },
  success: { icon: Check, className: "text-good" },
  blocked: { icon: Lock, className: "text-caution" },
  held: { icon: StickyNote, className: "text-muted" },
  error: { icon: X, className: "text-danger" },
};

function Reasoning({ text, isLive }: { text: string; isLive: boolean }): ReactNode {
  const { t } = useTranslation("chat");
  return (
    <Disclosure
      suggestOpen={isLive}
      summaryClassName="text-muted hover:text-ink"
      summary={
        <>
          <Brain className={clsx(isLive && "motion-safe:animate-pulse")} />
          {t(isLive ? "thinking" : "reasoning")}
        </>
      }
    >
      <p className={clsx(INDENTED, "wrap-anywhere whitespace-pre-wrap text-muted leading-6")}>{text}</p>
    </Disclosure>
  );
}

/** A sub-agent's steps come only with the stream. A thread that is opened later has just its answer. */
function SubAgentWork({ path, task, answer }: { path: string[]; task: string; answer: unknown }): ReactNode {
  const transcript = useConversation(({ subAgents }) => subAgents[path.join("/")]);
  return (
    <>
      <p className="wrap-anywhere whitespace-pre-wrap text-muted">{task}</p>
      {transcript?.summary && <SummaryMarker summary={transcript.summary} />}
      {transcript && <Steps steps={turnsOf(transcript).flatMap(({ steps }) => steps)} path={path} />}
      {!transcript && typeof answer === "string" && <Markdown text={answer} />}
    </>
  );
}

function statusOf(reply?: ToolMessage, result?: JsonObject): keyof typeof MARKS | undefined {
  if (result?.status === "blocked" || result?.status === "hard_block") return "blocked";
  return reply?.status === "error" && result?.held_back ? "held" : reply?.status;
}

interface ToolStepProps {
  call: ToolCall;
  reply: ToolMessage | undefined;
  /** A slash command, whose result is the whole answer. */
  isDirect: boolean;
  path: string[];
}

function ToolStep({ call, reply, isDirect, path }: ToolStepProps): ReactNode {
  const { t } = useTranslation("chat");
  const isRunning = useConversation(({ phase }) => phase === "running");
  const given = useMemo(() => {
    const text = reply && plainText(reply.content);
    return text === undefined ? undefined : (parseObject(text) ?? { text });
  }, [reply]);
  const view = viewOf(call.name);
  const { Result = ToolOutput, Running, Footer, runsSubAgent: isSubAgent = false } = view;
  const result = useWholeResult(given, view.needsWholeResult ?? false);
  const agent = useAgentName(isSubAgent ? String(call.args.agent) : undefined);
  const isHardBlock = result?.status === "hard_block";
  const status = statusOf(reply, result) ?? (isRunning ? "running" : "waiting");
  const { icon: Mark, className } = MARKS[status];
  const summary = view.summary ? view.summary(call.args, result) : Object.values(call.args)[0];
  const isQuery = isTable(result) && "result_id" in result && path.length === 0;
  const holdsFiles = useConversation(({ subAgents }) =>
    subAgents[[...path, call.id].join("/")]?.messages.some(
      (message) => message.type === "tool" && viewOf(message.name).makesFiles,
    ),
  );
  const isWorthSeeing =
    isDirect || isQuery || isHardBlock || (result && view.startsOpen?.(result, path.length > 0));
  const shortfall = result && shortfallOf(result);
  const hidesArguments =
    isSubAgent ||
    (typeof view.hidesArguments === "function"
      ? result && view.hidesArguments(result)
      : view.hidesArguments && status === "success");
  const showsArguments = !hidesArguments && (!isDirect || Boolean(result?.file));

  return (
    <>
      <Disclosure
        // A sub-agent's files are inside its step.
        suggestOpen={reply ? (isWorthSeeing && !result?.file) || holdsFiles : isSubAgent}
        summaryClassName="text-muted hover:text-ink"
        summary={
          <>
            <Mark role="img" aria-hidden={false} aria-label={t(`step_${status}`)} className={className} />
            <span className="shrink-0 font-medium text-ink">
              {isSubAgent ? t("askAgent", { agent }) : call.name}
            </span>
            {typeof summary === "string" && <span className="truncate">{summary}</span>}
            {status === "held" && <Badge>{t("step_held")}</Badge>}
            {shortfall && (
              <span title={textIn(result?.incomplete_because)} className="flex">
                <Badge tone={shortfall === "cut" ? "caution" : "plain"}>{t(`shortfall_${shortfall}`)}</Badge>
              </span>
            )}
          </>
        }
      >
        <div className={INDENTED}>
          {isSubAgent && (
            <SubAgentWork path={[...path, call.id]} task={String(summary ?? "")} answer={result?.answer} />
          )}
          {showsArguments && <ToolArguments args={call.args} />}
          {result &&
            !(isSubAgent && status === "success") &&
            (isHardBlock ? (
              <HardBlock reason={textIn(result.reason)} />
            ) : status === "held" ? (
              <HeldBack notes={result.notes} />
            ) : (
              <Suspense>
                <CallContext value={{ failure: reply?.response_metadata.failure, isDirect }}>
                  <Result call={call} result={result} />
                </CallContext>
              </Suspense>
            ))}
        </div>
      </Disclosure>
      {status === "running" && Running && (
        <Suspense>
          <Running call={call} />
        </Suspense>
      )}
      {reply && !isSubAgent && (
        <HiddenSecrets text={plainText(reply.content)} total={result?.secrets_hidden} />
      )}
      {result && view.makesFiles && <MadeFiles result={result} />}
      {result && Footer && status !== "held" && (
        <Suspense>
          <Footer call={call} result={result} />
        </Suspense>
      )}
    </>
  );
}

/** What one agent thought, said and did. `path` is the calls that led to it. */
export function Steps({ steps, path }: { steps: Step[]; path: string[] }): ReactNode {
  const isRunning = useConversation(({ phase }) => phase === "running");
  return steps.map(({ message, results, isPartial }) => {
    const text = plainText(message.content);
    const reasoning = message.additional_kwargs.reasoning_content;
    return (
      <div key={message.id} className="flex flex-col gap-1 empty:hidden">
        {reasoning && <Reasoning text={reasoning} isLive={isRunning && isPartial && !text} />}
        {text && <Markdown text={text} />}
        {message.tool_calls.map((call) => (
          <ToolStep
            key={call.id}
            call={call}
            reply={results.find(({ tool_call_id }) => tool_call_id === call.id)}
            isDirect={message.response_metadata.direct === true}
            path={path}
          />
        ))}
      </div>
    );
  });
}
