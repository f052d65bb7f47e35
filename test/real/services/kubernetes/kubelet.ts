// A real kubelet needs a container runtime. This stands in for the one thing that the API server asks of it here: logs.
import { once } from "node:events";
import { createServer, type Server } from "node:https";

/** Each pod's log, as lines that were written a second apart and end when the kubelet starts. */
export type Logs = Record<string, string[]>;

export async function startKubelet(tls: { key: string; cert: string }, logs: Logs): Promise<Server> {
  const endedAt = Date.now();
  const server = createServer(tls, (request, response) => {
    const { pathname, searchParams } = new URL(String(request.url), "https://kubelet");
    const [, what, , pod = ""] = pathname.split("/");
    if (what !== "containerLogs") return void response.writeHead(404).end();
    const seconds = searchParams.get("sinceSeconds");
    const since = seconds
      ? Date.now() - Number(seconds) * 1000
      : Date.parse(searchParams.get("sinceTime") ?? "1970");
    const log = (logs[pod] ?? [])
      .map((line, at, all) => ({ line, time: new Date(endedAt - (all.length - at) * 1000) }))
      .filter(({ time }) => time.getTime() >= since)
      .slice(-Number(searchParams.get("tailLines") ?? Infinity))
      .map(({ line, time }) => `${searchParams.has("timestamps") ? `${time.toISOString()} ` : ""}${line}\n`)
      .join("");
    response.end(log.slice(0, Number(searchParams.get("limitBytes") ?? Infinity)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
