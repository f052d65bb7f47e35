// A model for load tests, run as a process of its own: node bench/model.ts PORT
// It answers "@say N [MS]" with N chunks, "w1", " w2" and so on, each MS after the last.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const server = createServer(async (request, response) => {
  if (request.method === "GET") return response.end();
  const { messages } = (await json(request)) as { messages: { content: string }[] };
  const [, words = 1, delayMs = 0] =
    /^@say (\d+) ?(\d*)/m.exec(String(messages.at(-1)?.content))?.map(Number) ?? [];
  const head = { id: `chatcmpl-${randomUUID()}`, object: "chat.completion.chunk", created: 0, model: "mock" };
  const send = (chunk: object): boolean =>
    response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`);
  const sendDelta = (delta: object, finish_reason: string | null = null): boolean =>
    send({ choices: [{ index: 0, delta, finish_reason }] });

  response.writeHead(200, { "content-type": "text/event-stream" });
  sendDelta({ role: "assistant", content: "" });
  for (let word = 1; word <= words; word++) {
    if (delayMs > 0) await sleep(delayMs);
    sendDelta({ content: `${word > 1 ? " " : ""}w${word}` });
  }
  sendDelta({}, "stop");
  send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: words, total_tokens: 100 + words } });
  response.end("data: [DONE]\n\n");
});
server.listen(Number(process.argv[2]), "127.0.0.1");
