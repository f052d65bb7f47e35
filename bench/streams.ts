// Many slow answers at once, as real models give them.

import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Figure, Server } from "./figure.ts";
import { newThread, post, repeat, runMany, type Target, takeTurn } from "./load.ts";

const STREAMS = 100;
const TOKEN_MS = 20;

/** Lets workerd close the objects of earlier runs, which is work of its own. */
const SETTLE_MS = 15_000;

async function modelTime(modelUrl: string): Promise<number> {
  const startedAt = performance.now();
  const messages = [{ role: "user", content: `@say 200 ${TOKEN_MS}` }];
  await text(await post({ url: modelUrl, key: "" }, "/chat/completions", { messages }));
  return performance.now() - startedAt;
}

export async function benchStreams(_server: Server, tenant: Target, modelUrl: string): Promise<Figure[]> {
  await runMany(tenant, 200, 4);
  const own = await modelTime(modelUrl);
  async function slowest(gapMs: number): Promise<number> {
    const threads = await repeat(STREAMS, 1, () => newThread(tenant));
    await sleep(SETTLE_MS);
    const turns = threads.map((id, at) => sleep(at * gapMs).then(() => takeTurn(tenant, id, TOKEN_MS)));
    return Math.max(...(await Promise.all(turns)).map((turn) => turn.totalMs)) / own;
  }
  return [
    { name: "The model's own time, at 50 tokens a second", value: own, unit: "ms" },
    { name: "The slowest of 100 streams, begun over 3 s", value: await slowest(30), unit: "×", target: 1.25 },
    {
      name: "The slowest of 100 streams, begun in one instant",
      value: await slowest(0),
      unit: "×",
      target: 1.25,
    },
  ];
}
