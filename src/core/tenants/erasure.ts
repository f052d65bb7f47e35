// What is left of an audit event once its text is erased, and how the chain still vouches for it.
//
// An erased event keeps its hash, so no later hash changes. That hash would let anyone test guesses at the text,
// so the event's random id goes with the text. The hash can then no longer be checked, and a later event, which
// is chained like any other, pins what is left instead.
import { pickBy } from "es-toolkit";
import type { AuditEvent } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Tools } from "../engine/tool.ts";
import { idFromName } from "../platform/ids.ts";
import { hashAfter } from "./audit-chain.ts";

const VERSION_DIGIT = 14;

/** Fields whose text is Signalbox's own. Of any other field, only a number or a flag stays. */
const OWN_WORDS: Record<string, string[]> = {
  agent_routed: ["reason", "previous"],
  model_call: ["provider", "model", "outcome", "purpose", "usage_id", "key_id"],
  tool_call: ["status"],
  approval_decided: ["decision"],
  assistant_output_final: ["cut_by"],
  run_failed: ["error"],
  run_cancelled: ["action"],
};

export function erasedPayload({ event_type, payload }: AuditEvent, tools: Tools): JsonObject {
  // An unknown tool name is text that someone typed, so it is erased too.
  const isTool = tools.has(String(payload.tool)) || payload.status === "success";
  const kept = [...(OWN_WORDS[event_type] ?? []), ...(isTool ? ["tool"] : [])];
  const stays = (value: unknown, name: string): boolean =>
    kept.includes(name) || typeof value === "number" || typeof value === "boolean";
  return { ...pickBy(payload, stays), erased: true };
}

/** It covers the hash before the event too, since the event's own hash no longer ties the two together. */
export const pinOf = (previous: string, erased: AuditEvent): string => hashAfter(previous, erased);

export interface ErasedEvent {
  /** What is left of it. */
  event: AuditEvent;
  /** The hash of the event before it. */
  previous: string;
  /** Whether it matched its hash. One that did not is not pinned, so that an edit stays a fault. */
  wasIntact: boolean;
  /** Its id was a UUIDv7, as in release 0.1.0, of which as few as 42 bits cannot be guessed. */
  hadWeakId: boolean;
}

export function eraseEvent(stored: AuditEvent, previous: string, tools: Tools): ErasedEvent {
  const { hash, ...content } = stored;
  return {
    event: {
      ...stored,
      id: idFromName(`${stored.run_id}/${stored.seq}`),
      payload: erasedPayload(stored, tools),
    },
    previous,
    wasIntact: hash === hashAfter(previous, content),
    hadWeakId: stored.id[VERSION_DIGIT] === "7",
  };
}

/**
 * Drops the hash between a question or an answer that had a weak id and its neighbour in the run, so that a guess
 * must get both ids right. Such a pair is written at one moment, so that hash is not a head that anyone has kept.
 */
export function joinWeakPairs(events: ErasedEvent[]): void {
  for (const [at, second] of events.entries()) {
    const first = events[at - 1];
    if (!first?.hadWeakId || !first.wasIntact || !second.wasIntact) continue;
    const holdsText =
      first.event.event_type === "user_input_received" ||
      second.event.event_type === "assistant_output_final";
    if (holdsText && second.event.seq === first.event.seq + 1 && second.previous === first.event.hash)
      [first.event.hash, second.previous] = ["", ""];
  }
}
