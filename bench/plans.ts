import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { median, range } from "es-toolkit";
import { type Client, createClient } from "../src/shared/client.ts";
import type { Figure, Server } from "./figure.ts";

const TRIES = 3;

const OK = { responses: { 200: { description: "OK" } } };
const DEVICE = { type: "object", properties: { name: { type: "string" }, rack: { type: "integer" } } };

const DESCRIPTION = {
  openapi: "3.0.3",
  info: { title: "Devices", version: "1" },
  paths: {
    "/devices/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      get: OK,
      patch: { requestBody: { content: { "application/json": { schema: DEVICE } } }, ...OK },
    },
  },
};

/** A service that answers at once, and has a device for every id. */
function deviceService() {
  const changed = new Map<number, object>();
  return createServer(async (request, response) => {
    const id = Number(/^\/devices\/(\d+)$/.exec(request.url ?? "")?.[1]);
    if (request.method === "PATCH") changed.set(id, (await json(request)) as object);
    const device = id ? { id, name: `device-${id}`, rack: 0, ...changed.get(id) } : undefined;
    const body = request.url === "/openapi.json" ? DESCRIPTION : device;
    response
      .writeHead(body ? 200 : 404, { "content-type": "application/json" })
      .end(JSON.stringify(body ?? {}));
  });
}

interface Times {
  reviewMs: number;
  applyMs: number;
}

/** Moves each device to another rack, so that every write changes something. */
async function timePlan(client: Client, writes: number, rack: number): Promise<Times> {
  const csv = new Blob([["id", ...range(1, writes + 1)].join("\n")]);
  const { result_id } = await client.request("POST", "/results", { query: {}, body: csv });
  const step = {
    service: "bench",
    method: "PATCH",
    path: "/devices/{{id}}",
    body: { rack },
    for_each: result_id,
  };
  const content = `/plan ${JSON.stringify({ title: "Move the devices", steps: [step] })}`;
  const { thread_id } = await client.request("POST", "/threads", { body: {} });
  const params = { thread_id };

  const startedAt = performance.now();
  const paused = await client.request("POST", "/threads/{thread_id}/runs/wait", {
    params,
    body: { assistant_id: "core", input: { messages: [{ role: "user", content }] } },
  });
  const plan_id = paused.__interrupt__?.[0]?.value.action_requests[0]?.proposal?.id;
  if (!plan_id) throw new Error(`The plan was refused: ${JSON.stringify(paused.messages?.at(-1))}`);
  const readPlan = () => client.request("GET", "/plans/{plan_id}", { params: { plan_id } });
  await readPlan();
  const readyAt = performance.now();

  await client.request("POST", "/threads/{thread_id}/runs/wait", {
    params,
    body: { command: { resume: { decisions: [{ type: "approve" }] } } },
  });
  const applyMs = performance.now() - readyAt;
  const { counts, reason } = await readPlan();
  if (counts.applied !== writes)
    throw new Error(`${counts.applied} of ${writes} writes were applied: ${reason}`);
  return { reviewMs: readyAt - startedAt, applyMs };
}

async function measure(client: Client): Promise<Figure[]> {
  let rack = 0;
  await timePlan(client, 20, ++rack);
  const [small, large]: [Times[], Times[]] = [[], []];
  for (let tries = 0; tries < TRIES; tries++) {
    small.push(await timePlan(client, 100, ++rack));
    large.push(await timePlan(client, 1000, ++rack));
  }
  const figures = (what: string, key: keyof Times, target?: number): Figure[] => {
    const [few = 0, many = 0] = [small, large].map((all) => median(all.map((times) => times[key])) / 1000);
    return [
      { name: `${what} a plan of 100 writes`, value: few, unit: "s" },
      { name: `${what} a plan of 1,000 writes`, value: many, unit: "s", target },
      { name: `${what} 1,000 writes, against 100`, value: many / few, unit: "×", target: 12 },
    ];
  };
  return [...figures("Prepare", "reviewMs", 15), ...figures("Apply", "applyMs")];
}

export async function benchPlans({ url, ownerKey }: Server): Promise<Figure[]> {
  const service = deviceService().listen(0, "127.0.0.1");
  await once(service, "listening");
  try {
    const client = createClient(url, ownerKey);
    await client.request("PATCH", "/settings", { body: { enable_api_write: true } });
    await client.request("POST", "/services", {
      body: {
        name: "bench",
        url: `http://127.0.0.1:${(service.address() as AddressInfo).port}`,
        readonly: false,
      },
    });
    return await measure(client);
  } finally {
    service.close().closeAllConnections();
  }
}
