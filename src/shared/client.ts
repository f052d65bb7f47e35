import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Method, Options, OptionsArgument, Path, Reply } from "./client-types.ts";
import type { ErrorBody, Issue } from "./errors.ts";

// The one HTTP client, shared by the web app and the CLI. It imports only types, to keep the page small.

const REJOIN_DELAYS_MS = [250, 500, 1000, 2000, 4000, 8000, 8000, 8000];

/** The server sends a heartbeat every three seconds, so this much silence is a dead link. */
const SILENCE_MS = 20_000;

export class RequestError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;
  readonly code: string;
  readonly reason: string | undefined;
  readonly issues: Issue[];
  readonly requestId: string | undefined;
  readonly retryAfterSeconds: number | undefined;

  constructor(
    status: number,
    { error, message, request_id, reason, issues = [] }: Partial<ErrorBody>,
    headers?: Headers,
  ) {
    super(message ?? `The server answered with HTTP ${status}.`);
    this.status = status;
    this.code = error ?? "unknown";
    this.reason = reason;
    this.issues = issues;
    this.requestId = request_id;
    this.retryAfterSeconds = Number(headers?.get("retry-after")) || undefined;
  }
}

/** The options of any route, as the client handles them. */
export interface RequestOptions {
  params?: Record<string, string>;
  query?: Record<string, string | number | boolean | string[] | undefined>;
  /** Sent as JSON, unless it is a `Blob`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export interface StreamEvent {
  /** Such as `messages`, `values`, `error` or `end`. */
  event: string;
  /** The calls that lead to the sub-agent that the event is from. Empty for the thread's own agent. */
  path: string[];
  data: unknown;
}

export type RunBody = NonNullable<Options<"POST", "/threads/{thread_id}/runs/stream">["body"]>;

export interface Client {
  /** Calls a route and gives its JSON reply. The path is the contract's own, with `{name}` for each parameter. */
  request<M extends Method, P extends Path<M>>(
    method: M,
    path: P,
    ...options: OptionsArgument<M, P>
  ): Promise<Reply<M, P>>;
  /** The same for a reply that is a file or a stream, or whose headers matter. */
  fetch<M extends Method, P extends Path<M>>(
    method: M,
    path: P,
    ...options: OptionsArgument<M, P>
  ): Promise<Response>;
  /** Starts a run and yields its events up to `end`. A lost link is rejoined with no gap or repeat. */
  streamRun(threadId: string, body: RunBody, signal?: AbortSignal): AsyncGenerator<StreamEvent>;
  /** The same for a run that has already started, from its first event. */
  replayRun(threadId: string, runId: string, signal?: AbortSignal): AsyncGenerator<StreamEvent>;
}

async function* messagesOf(response: Response): AsyncGenerator<EventSourceMessage> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  const decoder = new TextDecoder();
  const hangUp = (): Promise<void> => reader.cancel().catch(() => {});
  try {
    for (;;) {
      const silence = setTimeout(hangUp, SILENCE_MS);
      const { done, value } = await reader.read().finally(() => clearTimeout(silence));
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield* messages.splice(0);
    }
  } finally {
    await hangUp();
  }
}

function toEvent({ event = "", data }: EventSourceMessage): StreamEvent {
  const [name = "", ...namespace] = event.split("|");
  return { event: name, path: namespace.map((part) => part.replace(/^tools:/, "")), data: JSON.parse(data) };
}

/** A URL drops `.` and `..` however they are encoded, so these and an empty value would lead to another route. */
export const fillPath = (path: string, params: Record<string, string> = {}): string =>
  path.replace(/\{(\w+)\}/g, (_placeholder, name: string) => {
    const value = params[name] ?? "";
    if (/^\.{0,2}$/.test(value))
      throw new RequestError(404, { error: "not_found", message: `Nothing is named "${value}".` });
    return encodeURIComponent(value);
  });

/** In a browser, leave out the key: the session cookie goes by itself. `always` is read for each request. */
export function createClient(baseUrl: string, apiKey?: string, always?: Record<string, string>): Client {
  const unreachable = (): RequestError =>
    new RequestError(0, { error: "unreachable", message: `Signalbox at ${baseUrl} cannot be reached.` });

  const send = async (
    method: Method,
    path: string,
    { params, query = {}, body, headers, signal }: RequestOptions = {},
  ): Promise<Response> => {
    const url = new URL(baseUrl.replace(/\/+$/, "") + fillPath(path, params));
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
    }
    const response = await fetch(url, {
      method,
      signal,
      // Following one would hand the key to whatever address it names.
      redirect: "manual",
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
      headers: {
        ...(body !== undefined && !(body instanceof Blob) && { "content-type": "application/json" }),
        ...(apiKey && { "x-api-key": apiKey }),
        ...always,
        ...headers,
      },
    }).catch((error: unknown) => Promise.reject(signal?.aborted ? error : unreachable()));
    if (response.ok) return response;
    throw new RequestError(
      response.status,
      (await response.json().catch(() => ({}))) as Partial<ErrorBody>,
      response.headers,
    );
  };

  async function* follow(
    runPath: string,
    first: Response | undefined,
    signal?: AbortSignal,
  ): AsyncGenerator<StreamEvent> {
    let lastEventId = "-1";
    let failures = 0;
    for (let response = first; ; response = undefined) {
      try {
        response ??= await send("GET", `${runPath}/stream`, {
          headers: { "last-event-id": lastEventId },
          signal,
        });
        for await (const message of messagesOf(response)) {
          lastEventId = message.id ?? lastEventId;
          failures = 0;
          yield toEvent(message);
          if (message.event === "end") return;
        }
      } catch (error) {
        const isRefusal = error instanceof RequestError && error.status >= 400 && error.status < 500;
        if (signal?.aborted || isRefusal) throw error;
      }
      const delayMs = REJOIN_DELAYS_MS[failures++];
      if (delayMs === undefined) throw unreachable();
      await new Promise((resolve) => setTimeout(resolve, delayMs));
    }
  }

  async function request(method: Method, path: string, options?: RequestOptions): Promise<unknown> {
    const response = await send(method, path, options);
    return response.status === 204 ? undefined : response.json();
  }

  return {
    fetch: send as Client["fetch"],
    request: request as Client["request"],
    async *streamRun(thread_id, body, signal) {
      const response = await send("POST", "/threads/{thread_id}/runs/stream", {
        params: { thread_id },
        body,
        signal,
      });
      yield* follow(String(response.headers.get("content-location")), response, signal);
    },
    replayRun: (thread_id, run_id, signal) =>
      follow(fillPath("/threads/{thread_id}/runs/{run_id}", { thread_id, run_id }), undefined, signal),
  };
}
