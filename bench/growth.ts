// What a long thread, and a long list of threads, cost.
import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { median, medianBy, sumBy } from "es-toolkit";
import type { Figure, Server } from "./figure.ts";
import { newThread, post, repeat, runMany, type Target, takeTurn } from "./load.ts";

/** One turn is a noisy sample. */
const SAMPLE = 10;

/** Stopping the server folds each write-ahead log into its database. */
async function threadBytes(server: Server): Promise<number> {
  await server.stop();
  const bytes = sumBy(
    globSync(join(server.data, "storage/**/*Thread*/*.sqlite")),
    (path) => statSync(path).size,
  );
  await server.start();
  return bytes;
}

export async function benchLongThread(server: Server, tenant: Target): Promise<Figure[]> {
  await runMany(tenant, 200, 4);
  const firstTurns = await runMany(tenant, 3 * SAMPLE, 1);
  const threadId = await newThread(tenant);
  const talk = (turns: number) => repeat(turns, 1, () => takeTurn(tenant, threadId));
  const late = medianBy((await talk(200)).slice(-SAMPLE), (turn) => turn.firstTokenMs);
  const early = medianBy(firstTurns, (turn) => turn.firstTokenMs);

  const at200 = await threadBytes(server);
  await talk(900);
  const at1100 = await threadBytes(server);
  await talk(900);
  const at2000 = await threadBytes(server);
  return [
    { name: "First token at turn 1", value: early, unit: "ms" },
    { name: "First token at turn 200", value: late, unit: "ms" },
    { name: "  ratio", value: late / early, unit: "×", target: 2 },
    { name: "Storage a turn, to turn 2,000", value: (at2000 - at200) / 1800 / 1024, unit: "KB" },
    {
      name: "  the last 900 turns against the 900 before",
      value: (at2000 - at1100) / (at1100 - at200),
      unit: "×",
      target: 1.25,
    },
  ];
}

export async function benchThreadList(_server: Server, tenant: Target): Promise<Figure[]> {
  async function listAfterAdding(threads: number): Promise<number> {
    await repeat(threads, 8, () => newThread(tenant));
    const times = await repeat(200, 1, async () => {
      const startedAt = performance.now();
      await text(await post(tenant, "/threads/search", { limit: 50 }));
      return performance.now() - startedAt;
    });
    return median(times);
  }
  const few = await listAfterAdding(1000);
  const many = await listAfterAdding(9000);
  return [
    { name: "List 50 of 1,000 threads", value: few, unit: "ms" },
    { name: "List 50 of 10,000 threads", value: many, unit: "ms" },
    { name: "  ratio", value: many / few, unit: "×", target: 2 },
  ];
}

/** About 700 characters, no two alike. */
const prose = (seed: number): string =>
  Array.from({ length: 40 }, (_, at) => `the ${(seed * 40 + at).toString(36)} link 交换机`).join(" ");

export async function benchThreadSearch(_server: Server, tenant: Target): Promise<Figure[]> {
  let seed = 0;
  await repeat(3000, 8, async () => {
    const messages = Array.from({ length: 10 }, () => ({ role: "user", content: prose(seed++) }));
    await text(await post(tenant, "/threads", { supersteps: [{ updates: [{ values: { messages } }] }] }));
  });
  const figures: Figure[] = [];
  for (const [what, query] of Object.entries({
    "a word in all": "LINK",
    "a word in none": "falcon",
    "two Chinese characters in none": "故障",
    "two letters in none": "é!",
  })) {
    const times = await repeat(21, 1, async () => {
      const startedAt = performance.now();
      await text(
        await post(tenant, "/threads/search", { query, limit: 50, select: ["thread_id", "snippet"] }),
      );
      return performance.now() - startedAt;
    });
    figures.push({ name: `Search 3,000 threads for ${what}`, value: median(times), unit: "ms", target: 200 });
  }
  return figures;
}
