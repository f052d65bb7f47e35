// How long a trivial run takes once the sandbox is warm, as a client sees it: scan, fresh isolate and all.
import type { Figure, Server } from "./figure.ts";

const WARM_UP = 3;
const RUNS = 15;
const TARGET_MS = 500;

const COMMANDS = { Python: "/python print(1)", JavaScript: "/js console.log(1)", shell: "/sh echo 1" };

async function timeRun({ url, ownerKey }: Server, content: string): Promise<number> {
  const startedAt = performance.now();
  const response = await fetch(`${url}/runs/wait`, {
    method: "POST",
    headers: { "x-api-key": ownerKey },
    body: JSON.stringify({ assistant_id: "core", input: { messages: [{ role: "user", content }] } }),
  });
  const body = await response.json();
  const elapsed = performance.now() - startedAt;
  const result = body.messages?.find(({ type }: { type: string }) => type === "tool");
  if (JSON.parse(result?.content ?? "{}").stdout !== "1\n")
    throw new Error(`${content}: ${JSON.stringify(body)}`);
  return elapsed;
}

export async function benchCode(server: Server): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [language, command] of Object.entries(COMMANDS)) {
    const times: number[] = [];
    for (let run = 0; run < WARM_UP + RUNS; run++) times.push(await timeRun(server, command));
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
