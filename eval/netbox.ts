// A stand-in for NetBox's device list, which differs from the sample lab in three ways.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const PAGE_SIZE = 4;

const DEVICES = [
  ["R1", "192.168.100.101", "hq"],
  ["R2", "192.168.100.102", "hq"],
  ["R3", "192.168.100.133", "branch"],
  ["R4", "192.168.100.104", "branch"],
  ["SW1", "192.168.100.105", "hq"],
  ["FW9", "192.168.100.109", "hq"],
].map(([name, address, site], at) => ({
  id: at + 1,
  name,
  site: { slug: site },
  primary_ip: { address: `${address}/24` },
}));

const object = (properties: object): object => ({ type: "object", properties });
const text = { type: "string" };
const device = object({
  id: { type: "integer" },
  name: text,
  site: object({ slug: text }),
  primary_ip: object({ address: text }),
});

const DESCRIPTION = {
  openapi: "3.0.3",
  info: { title: "NetBox REST API", version: "4.4" },
  paths: {
    "/api/dcim/devices/": {
      get: {
        summary: "Get a list of device objects",
        parameters: ["limit", "offset"].map((name) => ({ name, in: "query", schema: { type: "integer" } })),
        responses: {
          200: {
            description: "A page",
            content: {
              "application/json": {
                schema: object({
                  count: { type: "integer" },
                  next: text,
                  results: { type: "array", items: device },
                }),
              },
            },
          },
        },
      },
    },
  },
};

function replyTo({ origin, pathname, searchParams }: URL): object | undefined {
  if (pathname === "/api/schema/") return DESCRIPTION;
  if (pathname === "/api/status/") return {};
  if (pathname !== "/api/dcim/devices/") return undefined;
  const start = Number(searchParams.get("offset"));
  const end = start + PAGE_SIZE;
  const next = end < DEVICES.length ? `${origin}${pathname}?offset=${end}` : null;
  return { count: DEVICES.length, next, results: DEVICES.slice(start, end) };
}

export async function startNetbox(): Promise<string> {
  const server = createServer((request, response) => {
    const reply = replyTo(new URL(String(request.url), `http://${request.headers.host}`));
    response
      .writeHead(reply ? 200 : 404, { "content-type": "application/json" })
      .end(JSON.stringify(reply ?? {}));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
