// How long a trivial run takes once the sandbox is warm, as a client sees it: scan, fresh isolate and all.
import { type Client, createClient } from "../src/shared/client.ts";
import { textOf } from "../src/shared/messages.ts";
import type { Figure, Server } from "./figure.ts";

const WARM_UP = 3;
const RUNS = 15;
const TARGET_MS = 500;

const COMMANDS = { Python: "/python print(1)", JavaScript: "/js console.log(1)", shell: "/sh echo 1" };

async function timeRun(client: Client, content: string): Promise<number> {
  const startedAt = performance.now();
  const body = await client.request("POST", "/runs/wait", {
    body: { assistant_id: "core", input: { messages: [{ role: "user", content }] } },
  });
  const elapsed = performance.now() - startedAt;
  const result = body.messages?.find(({ type }) => type === "tool");
  if (JSON.parse(textOf(result?.content ?? "{}")).stdout !== "1\n")
    throw new Error(`${content}: ${JSON.stringify(body)}`);
  return elapsed;
}

export async function benchCode(server: Server): Promise<Figure[]> {
  const client = createClient(server.url, server.ownerKey);
  const figures: Figure[] = [];
  for (const [language, command] of Object.entries(COMMANDS)) {
    const times: number[] = [];
    for (let run = 0; run < WARM_UP + RUNS; run++) times.push(await timeRun(client, command));
    const median = times.slice(WARM_UP).sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? 0;
    figures.push({
      name: `Trivial ${language} run, warm, p50`,
      value: Math.round(median),
      unit: "ms",
      target: TARGET_MS,
    });
  }
  return figures;
}
