import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Settings } from "../shared/settings.ts";
import type { Postgres, Statement } from "./postgres.ts";
import { reasonOf } from "./startup-error.ts";

export interface NeonEndpoint {
  /** The settings that point the worker's Neon driver at this endpoint. */
  settings: Settings;
  close(): void;
}

/** Answers Neon's SQL-over-HTTP protocol on loopback, so that the worker uses one driver everywhere. */
export async function serveNeonProtocol(postgres: Postgres): Promise<NeonEndpoint> {
  const password = randomBytes(24).toString("hex");

  async function answer(request: IncomingMessage): Promise<[status: number, body: unknown]> {
    const connection = URL.parse(String(request.headers["neon-connection-string"]));
    if (connection?.password !== password) return [401, { message: "Wrong password" }];
    try {
      const body = (await json(request)) as Statement | { queries: Statement[] };
      if ("queries" in body) return [200, { results: await postgres.run(body.queries) }];
      return [200, (await postgres.run([body]))[0]];
    } catch (error) {
      const { severity, code, constraint } = error as Record<string, string | undefined>;
      return [severity ? 400 : 503, { message: reasonOf(error), severity, code, constraint }];
    }
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  // The worker closes idle connections itself. If we did, it could send a query into one that is closing.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    settings: {
      SIGNALBOX_DATABASE_URL: `postgres://signalbox:${password}@localhost/signalbox`,
      SIGNALBOX_DATABASE_HTTP_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/sql`,
    },
    close: () => server.close().closeAllConnections(),
  };
}
