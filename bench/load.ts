// A client of any LangGraph server. It uses node:http, since fetch would take more of the shared cores.
import { Agent, type IncomingMessage, request } from "node:http";
import { json, text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";

const TIMEOUT_MS = 60_000;
const WORDS = 200;

const agent = new Agent({ keepAlive: true });

export interface Target {
  url: string;
  key: string;
}

export interface Turn {
  firstTokenMs: number;
  totalMs: number;
  bytes: number;
}

export async function post({ url, key }: Target, path: string, body: object): Promise<IncomingMessage> {
  const headers = { "content-type": "application/json", "x-api-key": key };
  const options = { method: "POST", agent, headers, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url + path, options, resolve)
      .on("error", reject)
      .end(JSON.stringify(body));
  });
  if (response.statusCode !== 200) throw new Error(`${path}: ${response.statusCode} ${await text(response)}`);
  return response;
}

export async function newThread(target: Target): Promise<string> {
  return ((await json(await post(target, "/threads", {}))) as { thread_id: string }).thread_id;
}

/** Streams one answer, and throws unless all of it arrives intact. */
export async function takeTurn(target: Target, threadId: string, delayMs = 0): Promise<Turn> {
  const startedAt = performance.now();
  const response = await post(target, `/threads/${threadId}/runs/stream`, {
    assistant_id: "core",
    input: { messages: [{ role: "user", content: `@say ${WORDS} ${delayMs || ""}`.trim() }] },
    stream_mode: ["messages-tuple"],
  });
  let [answer, bytes, firstTokenMs] = ["", 0, 0];
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") throw new Error(data);
      const [chunk] = event === "messages" ? JSON.parse(data) : [];
      if (chunk?.type !== "ai" && chunk?.type !== "AIMessageChunk") return;
      answer += chunk.content;
      if (answer) firstTokenMs ||= performance.now() - startedAt;
    },
  });
  for await (const piece of response.setEncoding("utf8")) {
    bytes += Buffer.byteLength(piece);
    parser.feed(piece);
  }
  if (answer !== Array.from({ length: WORDS }, (_, at) => `w${at + 1}`).join(" "))
    throw new Error(`A streamed answer was wrong or incomplete: ${answer.slice(-80)}`);
  return { firstTokenMs, totalMs: performance.now() - startedAt, bytes };
}

/** Does a job `count` times, with this many clients at once. */
export async function repeat<T>(count: number, clients: number, job: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  let begun = 0;
  async function client(): Promise<void> {
    while (begun++ < count) results.push(await job());
  }
  await Promise.all(Array.from({ length: clients }, client));
  return results;
}

/** Each run makes a thread of its own. */
export const runMany = (target: Target, count: number, clients: number, delayMs = 0): Promise<Turn[]> =>
  repeat(count, clients, async () => takeTurn(target, await newThread(target), delayMs));
