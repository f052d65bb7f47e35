import type { Interrupt } from "../../../src/shared/approvals.ts";
import type { StreamEvent } from "../../../src/shared/client.ts";
import type { AiMessage, Message } from "../../../src/shared/messages.ts";
import type { Summary, SummaryEvent } from "../../../src/shared/summaries.ts";

/** One agent's messages: the thread's own, or a sub-agent's. */
export interface Transcript {
  messages: Message[];
  /** The message that the model is still writing. */
  partial?: AiMessage;
  /** What the model gets in place of the first messages. */
  summary?: Summary;
  isSummarising?: boolean;
}

export interface Conversation {
  /** Null for a chat that has no message yet. */
  threadId: string | null;
  phase: "loading" | "missing" | "idle" | "running";
  runId?: string;
  /** The checkpoint that the thread was at when it was last read. */
  head?: string;
  main: Transcript;
  /** By the ids of the calls that lead to each, joined with slashes. */
  subAgents: Record<string, Transcript>;
  interrupt?: Interrupt;
  /** Why the last run failed. */
  failure?: string;
  /** Why the last request to run was turned down, if a toast would not give time to put it right. */
  refusal?: { error: unknown; tryAgain(): void };
  /** Set while the user is asked whether a message is to withdraw a write that waits for approval. */
  sendAnyway?(): void;
  /** The run that the conversation ends on, if it was stopped. */
  stoppedRunId?: string;
  /** Why the thread could not be read or followed. Its run may well be going on. */
  linkError?: unknown;
}

type Chunk = Pick<Message, "type" | "id" | "content"> & Partial<Pick<AiMessage, "additional_kwargs">>;

export const NO_MESSAGES: Transcript = { messages: [] };

export const emptyConversation = (threadId: string | null, phase: Conversation["phase"]): Conversation => ({
  threadId,
  phase,
  main: NO_MESSAGES,
  subAgents: {},
});

function withChunk(transcript: Transcript, chunk: Chunk): Transcript {
  if (chunk.type !== "ai" || transcript.messages.some(({ id }) => id === chunk.id)) return transcript;
  const soFar = transcript.partial?.id === chunk.id ? transcript.partial : undefined;
  const reasoning = [soFar, chunk].map((part) => part?.additional_kwargs?.reasoning_content ?? "").join("");
  const partial: AiMessage = {
    type: "ai",
    id: chunk.id,
    content: `${soFar?.content ?? ""}${chunk.content}`,
    tool_calls: [],
    additional_kwargs: { reasoning_content: reasoning },
    response_metadata: {},
  };
  return { messages: transcript.messages, summary: transcript.summary, partial };
}

function withStep(
  { messages, summary }: Transcript,
  update: Record<string, Partial<Transcript>>,
): Transcript {
  const added = Object.values(update).flatMap((step) => step.messages ?? []);
  const byId = new Map([...messages, ...added].map((message) => [message.id, message]));
  return { messages: [...byId.values()], summary };
}

function withSummary({ messages, summary }: Transcript, event: SummaryEvent): Transcript {
  return event.type === "summary"
    ? { messages, summary: event.summary }
    : { messages, summary, isSummarising: true };
}

function applyToTranscript(transcript: Transcript, { event, data }: StreamEvent): Transcript {
  if (event === "messages") return withChunk(transcript, (data as [Chunk])[0]);
  if (event === "updates") return withStep(transcript, data as Record<string, Partial<Transcript>>);
  if (event === "custom") return withSummary(transcript, data as SummaryEvent);
  const { messages, summary }: Partial<Transcript> = event === "values" ? (data as Transcript) : {};
  return messages ? { messages, summary } : transcript;
}

/** A run sends `metadata` when it starts, and again after a server restart. Half-written messages are then dropped. */
function started(conversation: Conversation, runId: string): Conversation {
  const { threadId, head, main, subAgents } = conversation;
  const kept = Object.entries(subAgents).map(([path, { messages, summary }]) => [
    path,
    { messages, summary },
  ]);
  return {
    threadId,
    phase: "running",
    runId,
    head,
    main: { messages: main.messages, summary: main.summary },
    subAgents: Object.fromEntries(kept),
  };
}

/** The conversation after one more event of a run's stream. */
export function applyEvent(conversation: Conversation, event: StreamEvent): Conversation {
  const { main, subAgents } = conversation;
  if (event.event === "metadata") return started(conversation, (event.data as { run_id: string }).run_id);
  if (event.path.length === 0) return { ...conversation, main: applyToTranscript(main, event) };
  const path = event.path.join("/");
  const transcript = applyToTranscript(subAgents[path] ?? NO_MESSAGES, event);
  return { ...conversation, subAgents: { ...subAgents, [path]: transcript } };
}
