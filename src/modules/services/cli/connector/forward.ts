import { type IncomingMessage, request as requestPlain } from "node:http";
import { request as requestSecure } from "node:https";
import { failure, type JobOutcome, type RequestJob } from "../../../../shared/connector-link.ts";
import { formatBytes } from "../../../../shared/limits.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { isWithin } from "../../contract/url-scope.ts";
import { watchForAnswer } from "./event-stream.ts";

/** These could steer a request to another host or path than its URL names, or change how it is framed. */
const NOT_PASSED_ON =
  /^(host|forwarded|x-(forwarded|original|rewrite)-(host|server|prefix|url|uri)|x-host|proxy-.*|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-length|accept-encoding)$/i;

const CONNECT_MS = 10_000;

export interface Reach {
  allow: string[];
  /** The certificate authorities to trust. Undefined means Node's defaults. */
  ca: string[] | undefined;
}

async function readReply(reply: IncomingMessage): Promise<JobOutcome> {
  const status = reply.statusCode ?? 0;
  if (status < 200 || status > 599) throw new Error(`it answered HTTP ${status}`);
  const pieces: Buffer[] = [];
  const endsWith = watchForAnswer(reply.headers["content-type"]);
  let bytes = 0;
  for await (const piece of reply as AsyncIterable<Buffer>) {
    bytes += piece.length;
    if (bytes > SERVICE_LIMITS.connectorReplyBytes)
      return failure("too_large", `got a reply of over ${formatBytes(SERVICE_LIMITS.connectorReplyBytes)}.`);
    pieces.push(piece);
    if (endsWith(piece)) break;
  }
  const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  return { type: "reply", status, headers, body: Buffer.concat(pieces) };
}

/** Makes one request, if the allow-list has its address. It follows no redirect and never tries again. */
export async function forward({ allow, ca }: Reach, job: RequestJob, body: Uint8Array): Promise<JobOutcome> {
  const url = URL.parse(job.url);
  if (!url || !allow.some((base) => isWithin(base, url))) {
    const address = url ? url.origin + url.pathname : "that address";
    return failure("refused", `does not allow ${address}. Whoever runs it can add an address with --allow.`);
  }

  const isSecure = url.protocol === "https:";
  const signal = AbortSignal.timeout(SERVICE_LIMITS.serviceTimeoutMs);
  const headers = {
    ...Object.fromEntries(job.headers.filter(([name]) => !NOT_PASSED_ON.test(name))),
    "accept-encoding": "identity",
    ...(body.length > 0 && { "content-length": body.length }),
  };
  let isConnected = false;
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      // Use a new connection each time. A reused one can die unnoticed, leaving it unknown whether a write arrived.
      const options = { method: job.method, headers, signal, ca, agent: false };
      const request = (isSecure ? requestSecure : requestPlain)(url, options, resolve).on("error", reject);
      setTimeout(() => isConnected || request.destroy(new Error("no answer")), CONNECT_MS).unref();
      request.on("socket", (socket) =>
        socket.once(isSecure ? "secureConnect" : "connect", () => {
          isConnected = true;
        }),
      );
      request.end(body);
    });
    return await readReply(reply);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const why = signal.aborted
      ? `none came within ${SERVICE_LIMITS.serviceTimeoutMs / 1000} s`
      : message || code;
    if (isConnected) return failure("lost", `got no whole reply from ${url.host}: ${why}.`);
    const advice = /SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/.test(code ?? "")
      ? " It takes a private CA with --ca."
      : "";
    return failure("not_sent", `cannot reach ${url.host}, so nothing was sent: ${why}.${advice}`);
  }
}
