import { textOf } from "../../shared/messages.ts";
import type { Subscription } from "../../shared/thread-events.ts";
import { blockDeltas, endOfMessage, type OpenBlocks, startOfMessage } from "./content-blocks.ts";
import { type EventLookup, type LoggedEvent, namespaceOf, type RunEnded, summaryEventsOf } from "./events.ts";
import type { Frame } from "./sse.ts";

/** One logged event gives several on the wire, which are numbered within its own range. */
const RANGE = 1000;

/** The highest wire number below those of the logged event `seq`. */
export const wireSeqBefore = (seq: number): number => seq * RANGE - 1;

const wireSeqOf = (seq: number, index: number): number => seq * RANGE + Math.min(index, RANGE - 1);

/** Where the event with this id is, in the log and on the wire. */
export function positionOf(eventId: string): { seq: number; wireSeq: number } {
  const [seq = 0, index = 0] = eventId.replace(/.*:/, "").split(".").map(Number);
  return { seq, wireSeq: wireSeqOf(seq, index) };
}

interface Part {
  method: string;
  namespace: string[];
  node?: string;
  /** Lazy, since a state is costly to read and most subscribers do not want it. */
  data(): unknown;
}

const part = (method: string, namespace: string[], data: unknown, node?: string): Part => ({
  method,
  namespace,
  node,
  data: () => data,
});

function wants({ channels, namespaces, depth }: Subscription, { method, namespace }: Part): boolean {
  // A segment with no ":" stands for any segment of that name.
  const isUnder = (prefix: string[]): boolean =>
    prefix.every((segment, at) => segment === namespace[at] || segment === namespace[at]?.split(":")[0]) &&
    namespace.length - prefix.length <= (depth ?? Number.POSITIVE_INFINITY);
  return channels.includes(method.replace(/\..*/, "")) && (!namespaces?.length || namespaces.some(isUnder));
}

/** Returns a function from each logged event, in order, to its frames in version 2 of the protocol. */
export function threadEventEncoder(
  subscription: Subscription,
  lookup: EventLookup,
): (event: LoggedEvent) => Frame[] {
  const streaming = new Map<string, OpenBlocks>();
  return (event) =>
    partsOf(event, lookup, streaming).flatMap((each, index) => {
      const seq = wireSeqOf(event.seq, index);
      if (seq <= (subscription.since ?? 0) || !wants(subscription, each)) return [];
      const { method, namespace, node } = each;
      // Clients drop repeats by this id, and read the run from it when it has this form.
      const event_id = `synth:${event.runId}:${event.seq}.${index}`;
      const params = { namespace, node, timestamp: event.at, data: each.data() };
      return [{ id: event_id, event: method, data: { type: "event", event_id, seq, method, params } }];
    });
}

function endingOf({ status, paused }: RunEnded): string {
  if (status === "error") return "failed";
  return paused || status === "interrupted" ? "interrupted" : "completed";
}

function partsOf(event: LoggedEvent, lookup: EventLookup, streaming: Map<string, OpenBlocks>): Part[] {
  const namespace = "path" in event ? namespaceOf(event.path) : [];
  const messageParts = (id: string, eventsOf: (open: OpenBlocks) => unknown[]): Part[] => {
    const open = streaming.get(id);
    const blocks = open ?? [];
    streaming.set(id, blocks);
    const events = [...(open ? [] : [startOfMessage(id)]), ...eventsOf(blocks)];
    return events.map((data) => part("messages", [...namespace, `model:${id}`], data, "model"));
  };

  switch (event.type) {
    case "run_started":
      return [part("lifecycle", [], { event: "running", graph_name: event.agentId })];
    case "run_ended":
      streaming.clear();
      return [
        part("lifecycle", [], {
          event: endingOf(event),
          graph_name: event.agentId,
          error: event.error?.message,
        }),
      ];
    case "delta":
      return messageParts(event.messageId, (open) => blockDeltas(open, event.delta));
    case "tool_started": {
      const { id, name, args } = event.call;
      return [
        part("tools", namespace, { event: "tool-started", tool_call_id: id, tool_name: name, input: args }),
      ];
    }
    case "message": {
      const message = lookup.message(event.messageSeq);
      if (message?.type === "ai") return messageParts(message.id, (open) => endOfMessage(open, message));
      if (message?.type !== "tool") return [];
      const outcome =
        message.status === "success"
          ? { event: "tool-finished", output: message }
          : { event: "tool-error", message: textOf(message.content) };
      return [part("tools", namespace, { ...outcome, tool_call_id: message.tool_call_id })];
    }
    case "step": {
      const messages = (): unknown[] => event.messageSeqs.flatMap((seq) => lookup.message(seq) ?? []);
      return [
        {
          method: "updates",
          namespace,
          data: () => ({ node: event.name, values: { messages: messages() } }),
        },
      ];
    }
    case "summarising":
    case "summary":
      return summaryEventsOf(event, lookup).map((payload) =>
        part("custom", namespace, { name: payload.type, payload }),
      );
    case "checkpoint": {
      const checkpoint = lookup.checkpoint(event.checkpointId);
      if (!checkpoint) return [];
      const { id, parentId, step, source } = checkpoint;
      return [
        part("checkpoints", [], { id, parent_id: parentId ?? undefined, step, source }),
        { method: "values", namespace, data: checkpoint.values },
      ];
    }
    case "interrupt":
      return [
        part("input.requested", [], { interrupt_id: event.interrupt.id, payload: event.interrupt.value }),
      ];
    case "answered":
      return [part("input.answered", [], { interrupt_ids: [event.interruptId] })];
  }
}
