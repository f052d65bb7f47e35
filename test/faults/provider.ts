import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startScriptedModel } from "../support/scripted-model.ts";

const EVENT_STREAM = { "content-type": "text/event-stream" };

const firstEventOf = async (reply) => `${(await reply.text()).split("\n\n")[0]}\n\n`;

/** Ways to answer in place of `reply`. Each resolves when the damage is done. */
export const MISBEHAVIOURS = {
  async stall(response, reply) {
    const closed = once(response, "close");
    response.writeHead(200, EVENT_STREAM).write(await firstEventOf(reply));
    if (!response.destroyed) await closed;
  },
  async cutOff(response, reply) {
    response.writeHead(200, EVENT_STREAM).write(await firstEventOf(reply), () => response.destroy());
  },
  refuse: (status) => (response) => response.writeHead(status).end('{"error": {"message": "Not now"}}'),
};

/** The scripted model, behind a proxy that can be told to spoil the next calls. */
export async function startProvider() {
  const model = await startScriptedModel();
  const planned = [];
  const provider = {
    wholeReplies: 0,
    /** Resolves once the next call has been answered by `misbehave`. */
    spoilNext: (misbehave) =>
      new Promise((resolve) => planned.push((...given) => resolve(misbehave(...given)))),
  };

  async function relay(request, response) {
    if (request.method === "GET") return response.writeHead(404).end();
    const body = await text(request);
    const reply = await fetch(new URL(request.url, model.url), { method: "POST", body });
    if (planned.length > 0) return planned.shift()(response, reply);
    response.writeHead(reply.status, EVENT_STREAM);
    for await (const bytes of reply.body) response.write(bytes);
    provider.wholeReplies++;
    response.end();
  }

  // The caller may be killed at any point.
  const proxy = createServer((request, response) => relay(request, response).catch(() => response.destroy()));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close().closeAllConnections();
    model.close();
  });
  return Object.assign(provider, { url: `http://127.0.0.1:${proxy.address().port}/v1` });
}
