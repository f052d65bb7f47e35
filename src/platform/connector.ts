import type { Answer, Job, Outcome, RequestJob } from "../api/connector-link.ts";
import type { ConnectorRef, ConnectorState } from "../api/connectors.ts";
import { ApiError, type ErrorCode } from "../api/errors.ts";
import { untilAborted } from "./abort.ts";
import { type Env, type Remote, remote } from "./env.ts";

/** What a connector's object offers to the rest of the server. */
export interface ConnectorObject {
  open(): void;
  revoke(): Promise<void>;
  state(): ConnectorState;
  perform(job: Job, body?: Uint8Array): Promise<Outcome> | Outcome;
  fetch(request: Request): Response;
}

export const connectorStub = (env: Env, tenantId: string, id: string): Remote<ConnectorObject> =>
  remote(env.CONNECTORS, `${tenantId}/${id}`);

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

export function connectorLink(env: Env, tenantId: string, { id, name }: ConnectorRef): ConnectorLink {
  return {
    state: () => connectorStub(env, tenantId, id).state(),
    async perform(job, body) {
      const outcome = await connectorStub(env, tenantId, id).perform(job, body);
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
