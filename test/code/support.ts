import { once } from "node:events";
import { createServer } from "node:http";
import { resultsOf } from "../support/tenant.ts";

/** Runs one tool through the gate with no model, and gives its result. */
export const useTool = async (tenant, name, args, options) =>
  resultsOf(await tenant.turn(`/tool ${name} ${JSON.stringify(args)}`, options)).at(-1);

export const execute = (tenant, language, code, more = {}) =>
  useTool(tenant, "execute_in_sandbox", { language, code, ...more });

/** A loopback server for guest code to fail to reach. It counts connections. */
export async function startTarget() {
  const server = createServer((_request, response) => response.end("reached"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const target = {
    port,
    url: `http://127.0.0.1:${port}/config`,
    connections: 0,
    close: () => server.close(),
  };
  server.on("connection", () => target.connections++);
  return target;
}
