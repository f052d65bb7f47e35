import type {
  AiMessage,
  HumanMessage,
  Message,
  ToolCall,
  ToolMessage,
  ToolResult,
  TurnContext,
} from "../../shared/messages.ts";
import { newId } from "../platform/ids.ts";
import { askAgent } from "./builtin-tools.ts";
import { type CallJournal, type CallOutcome, type Entry, progressOf } from "./run.ts";

export const humanMessage = (content: string, context?: TurnContext): HumanMessage => ({
  type: "human",
  id: newId(),
  content,
  additional_kwargs: {},
  response_metadata: context ? { context } : {},
});

/**
 * Adds the time and the user to the messages that a run is to answer. Those before the last answer are history, sent
 * at some other time.
 */
export function withTurnContext<T extends { type: string; response_metadata?: object }>(
  messages: T[],
  context: TurnContext | undefined,
): T[] {
  const answered = messages.findLastIndex(({ type }) => type === "ai");
  return messages.map((message, index) =>
    context && index > answered && message.type === "human"
      ? { ...message, response_metadata: { ...message.response_metadata, context } }
      : message,
  );
}

export const toolMessage = (
  call: ToolCall,
  result: ToolResult,
  { failure, modelText, feedback }: Omit<CallOutcome, "result"> = {},
): ToolMessage => ({
  type: "tool",
  id: newId(),
  tool_call_id: call.id,
  name: call.name,
  status: result.status === "success" ? "success" : "error",
  content: JSON.stringify(result),
  additional_kwargs: {},
  response_metadata: {
    ...(failure && { failure }),
    ...(modelText && { model_text: modelText }),
    ...(feedback && { feedback }),
  },
});

/** Providers reuse call ids, so the journal names a call by its message too. */
export const callKey = (message: AiMessage, call: ToolCall): string => `${message.id}/${call.id}`;

export const CANCELLED: ToolResult = {
  status: "error",
  reason: "Cancelled: the run ended before this call finished.",
};

export const OUTCOME_UNKNOWN: ToolResult = {
  status: "error",
  reason:
    "Outcome unknown: the run was interrupted after this change had been started, and it was not sent again. Check whether it took effect before retrying.",
};

const SPECIALIST_CANCELLED: ToolResult = {
  status: "error",
  reason:
    "Cancelled: the run ended before the specialist answered. Any change it had already made still stands, so check before repeating the task.",
};

/** Gives each call in a message a result without running anything, and ends any approval it had. */
export function closeCalls(message: AiMessage, journal: CallJournal): ToolMessage[] {
  return message.tool_calls.map((call) => {
    const key = callKey(message, call);
    const record = journal.get(key);
    if (record?.state === "done") return toolMessage(call, record.result, record);
    const cancelled = call.name === askAgent.name ? SPECIALIST_CANCELLED : CANCELLED;
    const result = record?.state === "started" ? OUTCOME_UNKNOWN : (progressOf(journal, key) ?? cancelled);
    journal.put(key, { state: "done", result });
    return toolMessage(call, result);
  });
}

export type Step =
  | { name: "model"; last: Message }
  | { name: "tools"; request: AiMessage }
  | { name: "end"; last: Message | undefined };

/** What comes next follows from the conversation alone, which is why a run can resume anywhere. */
export function nextStep(newestFirst: Iterable<Entry>): Step {
  let last: Message | undefined;
  for (const { message } of newestFirst) {
    last ??= message;
    if (message.type === "tool") continue;
    if (message.type !== "ai") return { name: "model", last };
    if (message !== last)
      return message.response_metadata.direct ? { name: "end", last } : { name: "model", last };
    return message.tool_calls.length > 0 ? { name: "tools", request: message } : { name: "end", last };
  }
  return { name: "end", last };
}

/**
 * Puts exactly one result after each call and drops results that answer nothing. The loop leaves no
 * such gaps, but a history that a client wrote may.
 */
export function pairCallsWithResults(messages: Message[]): Message[] {
  return messages.flatMap((message, index): Message[] => {
    if (message.type === "tool") return [];
    if (message.type !== "ai" || message.tool_calls.length === 0) return [message];
    const results = new Map<string, ToolMessage>();
    for (let at = index + 1, next = messages[at]; next?.type === "tool"; next = messages[++at]) {
      if (!results.has(next.tool_call_id)) results.set(next.tool_call_id, next);
    }
    return [
      message,
      ...message.tool_calls.map((call) => results.get(call.id) ?? toolMessage(call, CANCELLED)),
    ];
  });
}
