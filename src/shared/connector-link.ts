// What the server and a connector say to each other. A message is a JSON text frame. Its body, if it has
// one, goes before it in binary frames that each begin with the message's id.
import { attempt } from "es-toolkit";
import { z } from "zod";
import { Id } from "./common.ts";
import { ConnectorOffer } from "./connectors.ts";
import { Cell } from "./tables.ts";

export const LINK_PATH = "/connect";

/** The runtime answers these without waking the object. */
export const PING = "ping";
export const PONG = "pong";

/** Either side closes a link after this many heartbeat intervals of silence. */
export const SILENT_BEATS = 2.5;

export const CLOSE = { revoked: 4001, replaced: 4002, silent: 4003, notUnderstood: 4004 } as const;

/** Well under the smallest limit that Cloudflare has set for a WebSocket message, 1 MiB. */
export const FRAME_BYTES = 256 * 1024;
const ID_BYTES = 36;

const HeaderList = z.array(z.tuple([z.string(), z.string()]));

export const RequestJob = z.object({
  type: z.literal("request"),
  method: z.enum(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]),
  url: z.string(),
  headers: HeaderList,
});
export type RequestJob = z.infer<typeof RequestJob>;

/** It is answered like a request, with the device's output as the body. */
export const ShowJob = z.object({ type: z.literal("show"), device: z.string(), command: z.string() });
export type ShowJob = z.infer<typeof ShowJob>;

/** One statement for a database, which the connector checks and runs itself. The reply's body is JSON. */
export const QueryJob = z.object({
  type: z.literal("query"),
  url: z.string(),
  password: z.string(),
  sql: z.string(),
  params: z.record(z.string(), z.union([Cell, z.object({ time: z.iso.datetime() })])).optional(),
});
export type QueryJob = z.infer<typeof QueryJob>;

export type Job = RequestJob | ShowJob | QueryJob;

const Reply = z.object({
  type: z.literal("reply"),
  status: z.number().int().min(200).max(599),
  headers: HeaderList,
});

const Failure = z.object({
  type: z.literal("failure"),
  /** After `refused` and `not_sent` the target has seen nothing. After the others it may have acted. */
  kind: z.enum(["refused", "not_sent", "lost", "too_large"]),
  reason: z.string().transform((reason) => reason.slice(0, 2000)),
});
export type Failure = z.infer<typeof Failure>;

export const failure = (kind: Failure["kind"], reason: string): Failure => ({
  type: "failure",
  kind,
  reason,
});

export type Answer = z.infer<typeof Reply> & { body: Uint8Array };
export type JobOutcome = Answer | Failure;

export const FromConnector = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    heartbeat_ms: z.number().min(1000).max(60_000),
    offer: ConnectorOffer,
  }),
  Reply.extend({ id: Id }),
  Failure.extend({ id: Id }),
]);
export type FromConnector = z.infer<typeof FromConnector>;

export const FromServer = z.discriminatedUnion("type", [
  z.object({ type: z.literal("welcome") }),
  RequestJob.extend({ id: Id }),
  ShowJob.extend({ id: Id }),
  QueryJob.extend({ id: Id }),
]);
export type FromServer = z.infer<typeof FromServer>;

export function* framesOf(
  message: (FromConnector | FromServer) & { id: string },
  body: Uint8Array = new Uint8Array(),
): Generator<Uint8Array | string> {
  for (let start = 0; start < body.length; start += FRAME_BYTES) {
    const piece = body.subarray(start, start + FRAME_BYTES);
    const frame = new Uint8Array(ID_BYTES + piece.length);
    frame.set(new TextEncoder().encode(message.id));
    frame.set(piece, ID_BYTES);
    yield frame;
  }
  yield JSON.stringify(message);
}

export const readFrame = (frame: Uint8Array): { id: string; piece: Uint8Array } => ({
  id: new TextDecoder().decode(frame.subarray(0, ID_BYTES)),
  piece: frame.subarray(ID_BYTES),
});

export const readMessage = <T>(schema: z.ZodType<T>, text: string): T | undefined =>
  attempt(() => schema.parse(JSON.parse(text)))[1] ?? undefined;
