// Many slow answers at once, as real models give them.
import { text } from "node:stream/consumers";
import type { Figure, Server } from "./figure.ts";
import { newThread, post, repeat, runMany, type Target, takeTurn } from "./load.ts";

const STREAMS = 100;
const TOKEN_MS = 20;

async function modelTime(modelUrl: string): Promise<number> {
  const startedAt = performance.now();
  const messages = [{ role: "user", content: `@say 200 ${TOKEN_MS}` }];
  await text(await post({ url: modelUrl, key: "" }, "/chat/completions", { messages }));
  return performance.now() - startedAt;
}

export async function benchStreams(_server: Server, tenant: Target, modelUrl: string): Promise<Figure[]> {
  await runMany(tenant, 200, 4);
  const own = await modelTime(modelUrl);
  const threads = await repeat(STREAMS, 1, () => newThread(tenant));
  const turns = await Promise.all(threads.map((id) => takeTurn(tenant, id, TOKEN_MS)));
  const slowest = Math.max(...turns.map((turn) => turn.totalMs));
  return [
    { name: "The slowest of 100 streams at 50 tokens a second", value: slowest, unit: "ms" },
    { name: "  against the model's own time", value: slowest / own, unit: "×", target: 1.25 },
  ];
}
