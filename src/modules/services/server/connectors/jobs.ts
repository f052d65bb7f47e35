import { Buffer } from "node:buffer";
import { newId } from "../../../../core/platform/ids.ts";
import {
  type FromConnector,
  failure,
  framesOf,
  type Job,
  type JobOutcome,
} from "../../../../shared/connector-link.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";

/** A fallback timeout. The connector enforces the real one, and can give a more precise error. */
const WAIT_MS = SERVICE_LIMITS.serviceTimeoutMs + 5000;

interface Waiting {
  pieces: Uint8Array[];
  bytes: number;
  finish(outcome: JobOutcome): void;
}

interface PendingJobs {
  send(socket: WebSocket, job: Job, body: Uint8Array | undefined): Promise<JobOutcome>;
  addPiece(frame: { id: string; piece: Uint8Array }): void;
  finish(message: Exclude<FromConnector, { type: "hello" }>): void;
  loseAll(): void;
}

/** The jobs that await an answer on one link. They are in memory only, so none can be sent twice. */
export function jobsInFlight(): PendingJobs {
  const waiting = new Map<string, Waiting>();
  let heldBytes = 0;

  function finish(id: string, outcome: JobOutcome): void {
    const job = waiting.get(id);
    if (!job) return;
    waiting.delete(id);
    heldBytes -= job.bytes;
    job.finish(outcome);
  }

  return {
    async send(socket, job, body) {
      if (waiting.size >= SERVICE_LIMITS.connectorJobs)
        return failure(
          "not_sent",
          `has ${SERVICE_LIMITS.connectorJobs} requests under way, so nothing was sent. Try again shortly.`,
        );
      const id = newId();
      for (const frame of framesOf({ ...job, id }, body)) socket.send(frame);
      const { promise, resolve } = Promise.withResolvers<JobOutcome>();
      waiting.set(id, { pieces: [], bytes: 0, finish: resolve });
      const timer = setTimeout(() => finish(id, failure("lost", "did not answer in time.")), WAIT_MS);
      return promise.finally(() => clearTimeout(timer));
    },
    addPiece({ id, piece }) {
      const job = waiting.get(id);
      if (!job) return;
      job.pieces.push(piece);
      job.bytes += piece.length;
      heldBytes += piece.length;
      if (job.bytes > SERVICE_LIMITS.connectorReplyBytes)
        finish(
          id,
          failure("too_large", `sent a reply of over ${formatBytes(SERVICE_LIMITS.connectorReplyBytes)}.`),
        );
      else if (heldBytes > 2 * SERVICE_LIMITS.connectorReplyBytes)
        finish(id, failure("lost", "sent too many large replies at once."));
    },
    finish({ id, ...message }) {
      if (message.type === "failure") finish(id, message);
      else finish(id, { ...message, body: Buffer.concat(waiting.get(id)?.pieces ?? []) });
    },
    loseAll() {
      for (const id of waiting.keys()) finish(id, failure("lost", "lost its link before the reply came."));
    },
  };
}
