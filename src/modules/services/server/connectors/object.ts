import { DurableObject } from "cloudflare:workers";
import { delay } from "es-toolkit";
import type { ConnectorObject } from "../../../../core/platform/connector.ts";
import type { Env } from "../../../../core/platform/env.ts";
import type { Call } from "../../../../core/platform/remote.ts";
import {
  CLOSE,
  FromConnector,
  failure,
  type Job,
  type JobOutcome,
  PING,
  PONG,
  readFrame,
  readMessage,
  SILENT_BEATS,
} from "../../../../shared/connector-link.ts";
import type { ConnectorOffer, ConnectorState } from "../../../../shared/connectors.ts";
import { dialectOf } from "../../contract/databases.ts";
import { jobsInFlight } from "./jobs.ts";

const WATCH_MS = 1000;

/** How long to wait for the connector to reconnect after this object restarts. It retries within a second or two. */
const RECONNECT_MS = 5000;
const RECONNECT_POLL_MS = 50;

/** Attached to a socket once its connector has sent `hello`. It survives hibernation. */
interface Hello {
  at: number;
  heartbeatMs: number;
}

/** Stored from when the connector is created until it is revoked. */
interface Stored {
  offer: ConnectorOffer | null;
  lastSeen: number | null;
  /** True while a link is open. If it is true and there is no link, the object has restarted. */
  isLinked?: boolean;
}

/**
 * One Durable Object per connector. It holds the socket and hibernates between jobs. It never queues or retries a job.
 */
export class Connector extends DurableObject<Env> implements ConnectorObject {
  readonly #jobs = jobsInFlight();
  /** A heartbeat can be held up behind a long reply, so any frame counts as a sign of life. */
  #lastFrameAt = 0;
  readonly #startedAt = Date.now();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
  }

  #stored(): Stored | undefined {
    return this.ctx.storage.kv.get<Stored>("connector");
  }

  #update(fields: Partial<Stored>): void {
    const stored = this.#stored();
    if (stored) this.ctx.storage.kv.put("connector", { ...stored, ...fields });
  }

  #heardAt(socket: WebSocket, hello: Hello): number {
    const beatAt = this.ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? 0;
    return Math.max(hello.at, beatAt, this.#lastFrameAt);
  }

  #drop(socket: WebSocket, code: number, reason: string): void {
    const hello: Hello | null = socket.deserializeAttachment();
    if (hello) {
      this.#update({ lastSeen: this.#heardAt(socket, hello), isLinked: false });
      socket.serializeAttachment(null);
      this.#jobs.loseAll();
    }
    if (socket.readyState !== WebSocket.CLOSED) socket.close(code, reason);
  }

  /** The working link, if there is one. A link that has gone silent is dropped here. */
  #link(): { socket: WebSocket; heardAt: number } | undefined {
    for (const socket of this.ctx.getWebSockets()) {
      const hello: Hello | null = socket.deserializeAttachment();
      if (!hello) continue;
      const heardAt = this.#heardAt(socket, hello);
      const isAlive = Date.now() - heardAt < hello.heartbeatMs * SILENT_BEATS;
      if (isAlive && socket.readyState === WebSocket.OPEN) return { socket, heardAt };
      this.#drop(socket, CLOSE.silent, "No heartbeat");
    }
    return undefined;
  }

  async #awaitReconnect(): Promise<void> {
    while (!this.#link() && this.#stored()?.isLinked) {
      if (Date.now() - this.#startedAt > RECONNECT_MS) return this.#update({ isLinked: false });
      await delay(RECONNECT_POLL_MS);
    }
  }

  open(): void {
    this.ctx.storage.kv.put<Stored>("connector", { offer: null, lastSeen: null });
  }

  async revoke(): Promise<void> {
    for (const socket of this.ctx.getWebSockets()) this.#drop(socket, CLOSE.revoked, "Revoked");
    await this.ctx.storage.deleteAll();
  }

  state(): ConnectorState {
    const link = this.#link();
    const { offer = null, lastSeen } = this.#stored() ?? {};
    const seenAt = link?.heardAt ?? lastSeen;
    return { online: link !== undefined, last_seen: seenAt ? new Date(seenAt).toISOString() : null, offer };
  }

  async perform({ isRetry }: Call, job: Job, body?: Uint8Array): Promise<JobOutcome | undefined> {
    if (isRetry) return undefined;
    await this.#awaitReconnect();
    if (!this.#stored())
      return failure(
        "not_sent",
        "was revoked, so nothing was sent. An admin can choose another for this service.",
      );
    const link = this.#link();
    if (!link)
      return failure(
        "not_sent",
        "is offline, so nothing was sent. Someone must start `signalbox connect` on its machine.",
      );
    // Release 0.1.0 cannot allow a database, and would leave the job unanswered.
    if (job.type === "query" && !this.#stored()?.offer?.allow.some(dialectOf))
      return failure(
        "refused",
        "does not allow any database. Whoever runs it can add one with --allow, after upgrading it if it is release 0.1.0.",
      );
    const watch = setInterval(() => this.#link(), WATCH_MS);
    return this.#jobs.send(link.socket, job, body).finally(() => clearInterval(watch));
  }

  /** Takes a socket whose token the route has checked. */
  override fetch(_upgrade: Request): Response {
    if (!this.#stored()) return new Response(null, { status: 401 });
    for (const socket of this.ctx.getWebSockets()) this.#drop(socket, CLOSE.replaced, "Replaced");
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    if (socket.readyState !== WebSocket.OPEN) return;
    this.#lastFrameAt = Date.now();
    if (typeof data !== "string") {
      this.#jobs.addPiece(readFrame(new Uint8Array(data)));
      return;
    }
    const message = readMessage(FromConnector, data);
    if (!message) this.#drop(socket, CLOSE.notUnderstood, "Not understood");
    else if (message.type !== "hello") this.#jobs.finish(message);
    else {
      socket.serializeAttachment({ at: Date.now(), heartbeatMs: message.heartbeat_ms } satisfies Hello);
      this.#update({ offer: message.offer, lastSeen: Date.now(), isLinked: true });
      socket.send(JSON.stringify({ type: "welcome" }));
    }
  }

  override webSocketClose(socket: WebSocket): void {
    this.#drop(socket, 1000, "Closed");
  }

  override webSocketError(socket: WebSocket): void {
    this.#drop(socket, 1011, "Broken");
  }
}
