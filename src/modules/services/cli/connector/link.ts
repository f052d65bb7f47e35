import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { CliError } from "../../../../cli/failure.ts";
import {
  CLOSE,
  FRAME_BYTES,
  type FromConnector,
  FromServer,
  framesOf,
  type Job,
  type JobOutcome,
  LINK_PATH,
  PING,
  PONG,
  readFrame,
  readMessage,
  SILENT_BEATS,
} from "../../../../shared/connector-link.ts";
import type { ConnectorOffer } from "../../../../shared/connectors.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
const HANDSHAKE_MS = 15_000;

export interface LinkPlan {
  url: string;
  token: string;
  ca: string[] | undefined;
  heartbeatMs: number;
  offer: ConnectorOffer;
  perform(job: Job, body: Uint8Array): Promise<JobOutcome>;
  log(line: string): void;
}

const revoked = (): CliError =>
  new CliError(
    "unauthorized",
    "The connector's token is wrong or revoked.",
    "An admin can add a connector on the Services page.",
  );

/** The close codes after which reconnecting would not help. */
const FINAL: Record<number, () => CliError> = {
  [CLOSE.revoked]: revoked,
  [CLOSE.replaced]: () =>
    new CliError(
      "replaced",
      "Another process has connected with this token, and replaces this one.",
      "Each process needs a connector of its own.",
    ),
  [CLOSE.notUnderstood]: () =>
    new CliError(
      "not_supported",
      "The server did not understand this connector.",
      "Install the server's version of signalbox.",
    ),
};

/**
 * A job's reply is sent only on the socket that the job came on. If that has closed, the server has already
 * reported the job as lost.
 */
function serveJobs(socket: WebSocket, plan: LinkPlan, onWelcome: () => void): void {
  const bodies = new Map<string, Uint8Array[]>();
  socket.on("message", async (data: Buffer, isBinary) => {
    if (isBinary) {
      const { id, piece } = readFrame(data);
      bodies.set(id, [...(bodies.get(id) ?? []), piece]);
      return;
    }
    if (String(data) === PONG) return;
    const message = readMessage(FromServer, String(data));
    if (!message) return plan.log("Ignored a message that this version does not understand.");
    if (message.type === "welcome") return onWelcome();
    const { id } = message;
    const sent = Buffer.concat(bodies.get(id) ?? []);
    bodies.delete(id);
    const { body, ...answer } = { body: undefined, ...(await plan.perform(message, sent)) };
    for (const frame of framesOf({ ...answer, id }, body)) socket.send(frame);
  });
}

/** Keeps one connection open until it ends, and gives the reason. It throws if reconnecting would not help. */
function holdLink(plan: LinkPlan, onWelcome: () => void): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const socket = new WebSocket(plan.url + LINK_PATH, {
    headers: { authorization: `Bearer ${plan.token}` },
    ca: plan.ca,
    handshakeTimeout: HANDSHAKE_MS,
    maxPayload: 4 * FRAME_BYTES,
  });
  let heartbeat: NodeJS.Timeout | undefined;
  let heardAt = 0;
  let backlog = 0;

  function beat(): void {
    // A ping waits behind a long reply, so a queue that is shrinking counts as an answer.
    if (socket.bufferedAmount < backlog) heardAt = performance.now();
    backlog = socket.bufferedAmount;
    if (performance.now() - heardAt < plan.heartbeatMs * SILENT_BEATS) socket.send(PING);
    else giveUp("the server went silent");
  }
  function giveUp(why: string): void {
    resolve(why);
    socket.terminate();
  }

  socket.on("open", () => {
    heardAt = performance.now();
    heartbeat = setInterval(beat, plan.heartbeatMs);
    const hello: FromConnector = { type: "hello", heartbeat_ms: plan.heartbeatMs, offer: plan.offer };
    socket.send(JSON.stringify(hello));
  });
  socket.on("message", () => {
    heardAt = performance.now();
  });
  socket.on("unexpected-response", (_request, { statusCode }) => {
    if (statusCode === 401) reject(revoked());
    giveUp(`the server answered HTTP ${statusCode}`);
  });
  socket.on("error", (error: NodeJS.ErrnoException) => resolve(error.message || String(error.code)));
  socket.on("close", (code) => {
    clearInterval(heartbeat);
    const final = FINAL[code];
    if (final) reject(final());
    else resolve("the link closed");
  });
  serveJobs(socket, plan, onWelcome);
  return promise;
}

/** Stays connected until the token is revoked or another process takes over. */
export async function stayConnected(plan: LinkPlan): Promise<never> {
  for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)) {
    const why = await holdLink(plan, () => {
      retryMs = FIRST_RETRY_MS;
      plan.log(`Connected to ${plan.url}.`);
    });
    plan.log(`Not connected to ${plan.url}: ${why}. Trying again.`);
    // A deploy disconnects every connector at once, so the delay is random to spread the reconnections.
    await sleep(retryMs * (0.5 + Math.random() / 2));
  }
}
