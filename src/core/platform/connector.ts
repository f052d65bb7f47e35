import type { Answer, Job, JobOutcome, RequestJob } from "../../shared/connector-link.ts";
import type { ConnectorRef, ConnectorState } from "../../shared/connectors.ts";
import { ApiError, type ErrorCode } from "../../shared/errors.ts";
import { untilAborted } from "./abort.ts";
import type { Env } from "./env.ts";
import { type Call, type Remote, remote } from "./remote.ts";

/** What a connector's object offers to the rest of the server. */
export interface ConnectorObject {
  open(): void;
  revoke(): Promise<void>;
  state(): ConnectorState;
  /** Gives nothing if the object restarted during the call, which may have sent the job. */
  perform(call: Call, job: Job, body?: Uint8Array): Promise<JobOutcome | undefined>;
  fetch(request: Request): Response;
}

export const connectorStub = (env: Env, tenantId: string, id: string): Remote<ConnectorObject> =>
  remote<ConnectorObject>(env.CONNECTORS, `${tenantId}/${id}`, { perform: true });

export interface ConnectorLink {
  state(): Promise<ConnectorState>;
  /** Hands a job to the connector, once. */
  perform(job: Job, body?: Uint8Array): Promise<Answer>;
}

/** A write that fails with one of the last two codes counts as "outcome unknown". */
const CODES = {
  refused: "connector_refused",
  not_sent: "connector_unavailable",
  lost: "service_error",
  too_large: "too_large",
} satisfies Record<string, ErrorCode>;

/** The connector is reconnecting, so a caller may send a read-only job again. */
export class LinkRestarted extends ApiError {
  constructor(name: string) {
    super(CODES.lost, `The connector ${name} lost its link before the reply came.`);
  }
}

export function repeatingAfterRestart<T>(read: () => Promise<T>): Promise<T> {
  return read().catch((error: unknown) => (error instanceof LinkRestarted ? read() : Promise.reject(error)));
}

export function connectorLink(env: Env, tenantId: string, { id, name }: ConnectorRef): ConnectorLink {
  return {
    state: () => connectorStub(env, tenantId, id).state(),
    async perform(job, body) {
      const outcome = await connectorStub(env, tenantId, id).perform(job, body);
      if (!outcome) throw new LinkRestarted(name);
      if (outcome.type === "reply") return outcome;
      throw new ApiError(CODES[outcome.kind], `The connector ${name} ${outcome.reason}`);
    },
  };
}

const HAS_NO_BODY = [204, 205, 304];

/** `fetch`, as the connector makes it. */
export async function fetchVia(link: ConnectorLink, url: string, init: RequestInit): Promise<Response> {
  init.signal?.throwIfAborted();
  const request = new Request(url, init);
  const method = request.method as RequestJob["method"];
  const job: Job = { type: "request", method, url, headers: [...request.headers] };
  const answered = link.perform(job, await request.bytes());
  const { status, headers, body } = await untilAborted(answered, request.signal);
  return new Response(HAS_NO_BODY.includes(status) ? null : body, { status, headers });
}
