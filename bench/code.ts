// How long a trivial run takes once the sandbox is warm, as a client sees it: scan, fresh isolate and all.
import { type Client, createClient, RequestError } from "../src/shared/client.ts";
import { textOf } from "../src/shared/messages.ts";
import type { Figure, Server } from "./figure.ts";

const WARM_UP = 3;
const RUNS = 15;
const TARGET_MS = 500;

const COMMANDS = { Python: "/python print(1)", JavaScript: "/js console.log(1)", shell: "/sh echo 1" };

const PACKAGES = ["jinja2", "netaddr", "pyyaml"];

const IMPORTS = {
  "Open a time zone": 'import zoneinfo; zoneinfo.ZoneInfo("Asia/Shanghai")',
  "Import three packages": "import jinja2, netaddr, yaml",
  "The same, without their bytecode": 'import sys; sys.pycache_prefix = "/tmp"; import jinja2, netaddr, yaml',
};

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

async function measure(client: Client, name: string, command: string, target?: number): Promise<Figure> {
  const times: number[] = [];
  for (let run = 0; run < WARM_UP + RUNS; run++) times.push(await timeRun(client, command));
  const median = times.slice(WARM_UP).sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? 0;
  return { name: `${name}, warm, p50`, value: Math.round(median), unit: "ms", target };
}

async function benchPackages(client: Client): Promise<Figure[]> {
  try {
    await client.request("POST", "/python/packages", { body: { requirements: PACKAGES } });
  } catch (error) {
    if (!(error instanceof RequestError) || error.code !== "service_error") throw error;
    console.error(`Leaving out Python packages. ${error.message}`);
    return [];
  }
  const figures = [
    await measure(client, "Trivial Python run, with packages added", COMMANDS.Python, TARGET_MS),
  ];
  for (const [name, code] of Object.entries(IMPORTS))
    figures.push(await measure(client, name, `/python ${code}; print(1)`));
  return figures;
}

export async function benchCode(server: Server): Promise<Figure[]> {
  const client = createClient(server.url, server.ownerKey);
  const figures: Figure[] = [];
  for (const [language, command] of Object.entries(COMMANDS))
    figures.push(await measure(client, `Trivial ${language} run`, command, TARGET_MS));
  return [...figures, ...(await benchPackages(client))];
}
