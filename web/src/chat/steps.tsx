import { clsx } from "clsx";
import { Brain, Check, CirclePause, LoaderCircle, Lock, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { ToolCall, ToolMessage } from "../../../src/shared/messages.ts";
import { useAgentName } from "../lib/agents.ts";
import { parseObject } from "../lib/json.ts";
import { ApiResult, Comparison, describeRequest } from "../services/service-results.tsx";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { HiddenSecrets } from "./hidden-secrets.tsx";
import { Markdown } from "./markdown.tsx";
import { useConversation } from "./open-conversation.ts";
import { Reading, Sources } from "./reading-results.tsx";
import { Caveats, textIn } from "./result-fields.tsx";
import { isTable, ResultTable } from "./result-table.tsx";
import { ToolArguments, ToolOutput } from "./tool-details.tsx";
import { plainText, type Step, turnsOf } from "./turns.ts";
import { useWholeResult } from "./use-whole-result.ts";
import { CodeOutput, HardBlock, MadeFiles } from "./work-results.tsx";

const SUB_AGENT_TOOL = "ask_agent";

const API_TOOL = "api_request";
const COMPARE_TOOL = "compare_results";

const CODE_TOOL = "execute_in_sandbox";
const FILE_TOOLS = [CODE_TOOL, "export_result", "export_script", "run_health_profile"];
const SEARCH_TOOLS = ["web_search", "search_knowledge"];
const READING_TOOLS = ["read_file", "read_url", "read_document"];

const INDENTED = "mt-1 mb-2 ml-2 flex flex-col gap-2 border-l pl-4";

const MARKS = {
  running: { icon: LoaderCircle, className: "text-accent motion-safe:animate-spin" },
  waiting: { icon: CirclePause, className: "text-caution" },
  success: { icon: Check, className: "text-good" },
  blocked: { icon: Lock, className: "text-caution" },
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
      {transcript && <Steps steps={turnsOf(transcript).flatMap(({ steps }) => steps)} path={path} />}
      {!transcript && typeof answer === "string" && <Markdown text={answer} />}
    </>
  );
}

function gistOf({ name, args }: ToolCall, result?: JsonObject): unknown {
  if (name === CODE_TOOL) return args.code;
  if (FILE_TOOLS.includes(name)) return args.name ?? args.format;
  if (READING_TOOLS.includes(name)) return args.url ?? result?.name ?? result?.title;
  if (name === "import_table" || name === "save_table") return result?.name ?? args.name;
  if (name === API_TOOL) return describeRequest(args);
  if (name === COMPARE_TOOL) return args.key;
  return name === SUB_AGENT_TOOL ? args.task : Object.values(args)[0];
}

function StepResult({ call, result }: { call: ToolCall; result: JsonObject }): ReactNode {
  if (call.name === API_TOOL) return <ApiResult callId={call.id} args={call.args} result={result} />;
  if (call.name === "execute_sql" && isTable(result))
    return <ResultTable result={result} sql={textIn(call.args.sql)} />;
  if (result.status === "hard_block") return <HardBlock reason={textIn(result.reason)} />;
  if (call.name === CODE_TOOL && "stdout" in result) return <CodeOutput result={result} />;
  if (result.status === "success" && !isTable(result)) {
    if (SEARCH_TOOLS.includes(call.name)) return <Sources result={result} />;
    if (READING_TOOLS.includes(call.name)) return <Reading result={result} />;
    if (FILE_TOOLS.includes(call.name) && result.file) return null;
  }
  return call.name === COMPARE_TOOL ? <Comparison result={result} /> : <ToolOutput result={result} />;
}

interface ToolStepProps {
  call: ToolCall;
  reply: ToolMessage | undefined;
  /** A slash command, whose result is the whole answer. */
  isDirect: boolean;
  path: string[];
}

function ToolStep({ call, reply, isDirect, path }: ToolStepProps): ReactNode {
  const { t } = useTranslation(["chat", "writes"]);
  const isRunning = useConversation(({ phase }) => phase === "running");
  const given = useMemo(() => {
    const text = reply && plainText(reply.content);
    return text === undefined ? undefined : (parseObject(text) ?? { text });
  }, [reply]);
  // Long output cuts the list of files too.
  const result = useWholeResult(given, call.name === CODE_TOOL);
  const isSubAgent = call.name === SUB_AGENT_TOOL;
  const agent = useAgentName(isSubAgent ? String(call.args.agent) : undefined);
  const isHardBlock = result?.status === "hard_block";
  const status =
    result?.status === "blocked" || isHardBlock
      ? "blocked"
      : (reply?.status ?? (isRunning ? "running" : "waiting"));
  const { icon: Mark, className } = MARKS[status];
  const gist = gistOf(call, result);
  // A write has its Undo inside, and a blocked one the way to unlock.
  const hasAction = call.name === API_TOOL && (status === "blocked" || result?.change_id !== undefined);
  const isQuery = isTable(result) && "result_id" in result && path.length === 0;
  const holdsFiles = useConversation(({ subAgents }) =>
    subAgents[[...path, call.id].join("/")]?.messages.some(
      (message) => message.type === "tool" && FILE_TOOLS.includes(message.name),
    ),
  );
  const isSearch = SEARCH_TOOLS.includes(call.name) && status === "success";
  const isWorthSeeing =
    isDirect ||
    isQuery ||
    hasAction ||
    isHardBlock ||
    isSearch ||
    (call.name === CODE_TOOL && path.length === 0);
  // The summary has a search's one argument.
  const showsArguments = !isSubAgent && !isSearch && (!isDirect || Boolean(result?.file));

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
            {typeof gist === "string" && <span className="truncate">{gist}</span>}
            {(result?.complete === false || result?.cut_by !== undefined) && (
              <Badge tone="caution">{t("writes:incomplete")}</Badge>
            )}
          </>
        }
      >
        <div className={INDENTED}>
          {isSubAgent && (
            <SubAgentWork path={[...path, call.id]} task={String(gist ?? "")} answer={result?.answer} />
          )}
          {showsArguments && <ToolArguments args={call.args} />}
          {result && !(isSubAgent && status === "success") && <StepResult call={call} result={result} />}
        </div>
      </Disclosure>
      {reply && !isSubAgent && (
        <HiddenSecrets text={plainText(reply.content)} total={result?.secrets_hidden} />
      )}
      {result && FILE_TOOLS.includes(call.name) && <MadeFiles result={result} />}
      {result && READING_TOOLS.includes(call.name) && <Caveats result={result} />}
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
