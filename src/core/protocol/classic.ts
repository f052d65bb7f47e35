import type { JsonObject } from "../../shared/common.ts";
import type { Message } from "../../shared/messages.ts";
import type { StreamMode } from "../../shared/runs.ts";
import { type Delta, joinDeltas } from "../models/delta.ts";
import { parseJsonObject } from "../platform/json.ts";
import {
  type EventLookup,
  type LoggedEvent,
  namespaceOf,
  type RunEnded,
  type StepName,
  summaryEventsOf,
} from "./events.ts";
import type { Frame } from "./sse.ts";

/**
 * One logged event can give several frames. Each kind of frame has a fixed slot in the event's range of
 * ids, so a client can rejoin between two of them, even with other modes, and miss or repeat nothing.
 */
const SLOTS = [
  "metadata",
  "messages/metadata",
  "messages/partial",
  "messages/complete",
  "messages",
  "tools",
  "updates",
  "values",
] as const;

type Part = [name: (typeof SLOTS)[number] | "custom", data: unknown];

/** An event that gives a custom frame gives no other, so it can borrow a slot. */
const slotOf = (name: Part[0]): number => SLOTS.indexOf(name === "custom" ? "updates" : name);

export interface ClassicView {
  modes: StreamMode[];
  subgraphs: boolean;
  /** The log position from which the run's ids count. */
  firstSeq: number;
}

export const seqOfEventId = (firstSeq: number, id: number): number =>
  firstSeq + Math.floor(id / SLOTS.length);

/** Returns a function from each of a run's events, in order, to its frames in the classic stream. */
export function classicEncoder(view: ClassicView, lookup: EventLookup): (event: LoggedEvent) => Frame[] {
  const partials = new Map<string, Delta>();
  const encoders: Partial<Record<StreamMode, (event: LoggedEvent) => Part[]>> = {
    values: (event) => valueParts(event, lookup),
    updates: (event) => updateParts(event, lookup),
    "messages-tuple": (event) => tupleParts(event, lookup),
    messages: (event) => cumulativeParts(event, lookup, partials),
    tools: (event) => toolParts(event, lookup),
    custom: (event) => summaryEventsOf(event, lookup).map((data) => ["custom", data]),
  };
  return (event) => {
    const path = "path" in event ? event.path : [];
    if (path.length > 0 && !view.subgraphs) return [];
    const parts: Part[] =
      event.type === "run_started"
        ? [["metadata", { run_id: event.runId, attempt: event.attempt, agent_id: event.agentId }]]
        : view.modes.flatMap((mode) => encoders[mode]?.(event) ?? []);
    return parts
      .map(([name, data]) => ({
        id: (event.seq - view.firstSeq) * SLOTS.length + slotOf(name),
        event: [name, ...namespaceOf(path)].join("|"),
        data,
      }))
      .sort((a, b) => a.id - b.id);
  };
}

export function closingFrames(runId: string, { status, error }: Pick<RunEnded, "status" | "error">): Frame[] {
  return [
    ...(error ? [{ event: "error", data: error }] : []),
    { event: "end", data: { run_id: runId, status } },
  ];
}

function valueParts(event: LoggedEvent, lookup: EventLookup): Part[] {
  if (event.type === "interrupt") return [["values", { __interrupt__: [event.interrupt] }]];
  const checkpoint = event.type === "checkpoint" && lookup.checkpoint(event.checkpointId);
  return checkpoint ? [["values", checkpoint.values()]] : [];
}

function updateParts(event: LoggedEvent, lookup: EventLookup): Part[] {
  if (event.type === "interrupt") return [["updates", { __interrupt__: [event.interrupt] }]];
  if (event.type !== "step") return [];
  const messages = event.messageSeqs.flatMap((seq) => lookup.message(seq) ?? []);
  return [["updates", { [event.name]: { messages } }]];
}

function metadataOf({ agentId, path }: { agentId: string; path: string[] }, node: StepName): JsonObject {
  const nested = path.length > 0 && { langgraph_checkpoint_ns: namespaceOf(path).join("|") };
  return { langgraph_node: node, agent_id: agentId, ...nested };
}

const nodeOf = (message: Message): StepName => (message.type === "tool" ? "tools" : "model");

function tupleParts(event: LoggedEvent, lookup: EventLookup): Part[] {
  if (event.type === "delta") {
    const { text, reasoning, calls } = event.delta;
    const chunk = {
      type: "ai",
      id: event.messageId,
      content: text,
      ...(reasoning && { additional_kwargs: { reasoning_content: reasoning } }),
      ...(calls.length > 0 && { tool_call_chunks: calls }),
    };
    return [["messages", [chunk, metadataOf(event, "model")]]];
  }
  const message = event.type === "message" && lookup.message(event.messageSeq);
  if (!message) return [];
  return [["messages", [lastChunk(message), metadataOf(event, nodeOf(message))]]];
}

/** A model's message has been streamed already, so only its figures remain. Others come whole. */
function lastChunk(message: Message): unknown {
  if (message.type !== "ai") return message;
  const { type, id, response_metadata, usage_metadata, tool_calls } = message;
  if (!response_metadata.direct) return { type, id, content: "", response_metadata, usage_metadata };
  const chunks = tool_calls.map(({ id, name, args }, index) => ({
    index,
    id,
    name,
    args: JSON.stringify(args),
  }));
  return { ...message, tool_call_chunks: chunks };
}

function cumulativeParts(event: LoggedEvent, lookup: EventLookup, partials: Map<string, Delta>): Part[] {
  const announce = (id: string, metadata: JsonObject): Part[] =>
    partials.has(id) ? [] : [["messages/metadata", { [id]: { metadata } }]];

  if (event.type === "delta") {
    const announcement = announce(event.messageId, metadataOf(event, "model"));
    const soFar = joinDeltas(partials.get(event.messageId), event.delta);
    partials.set(event.messageId, soFar);
    const partial = {
      type: "ai",
      id: event.messageId,
      content: soFar.text,
      additional_kwargs: soFar.reasoning ? { reasoning_content: soFar.reasoning } : {},
      response_metadata: {},
      tool_calls: soFar.calls.map(({ id, name, args }) => ({
        type: "tool_call",
        id,
        name,
        args: parseJsonObject(args) ?? {},
      })),
    };
    return [...announcement, ["messages/partial", [partial]]];
  }
  const message = event.type === "message" && lookup.message(event.messageSeq);
  if (!message) return [];
  const announcement = announce(message.id, metadataOf(event, nodeOf(message)));
  partials.delete(message.id);
  return [...announcement, ["messages/complete", [message]]];
}

function toolParts(event: LoggedEvent, lookup: EventLookup): Part[] {
  if (event.type === "tool_started") {
    const { id, name, args } = event.call;
    return [["tools", { event: "on_tool_start", toolCallId: id, name, input: args }]];
  }
  const message = event.type === "message" ? lookup.message(event.messageSeq) : undefined;
  if (message?.type !== "tool") return [];
  return [
    [
      "tools",
      { event: "on_tool_end", toolCallId: message.tool_call_id, name: message.name, output: message },
    ],
  ];
}
