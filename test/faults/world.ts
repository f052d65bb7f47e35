import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import { onTestFinished } from "vitest";
import { addConnector } from "../support/connector.ts";
import { startPostgres } from "../support/postgres.ts";
import { startResettableServer } from "../support/resettable.ts";
import { startDevices, startService, tenantWith } from "../support/service.ts";
import { startProvider } from "./provider.ts";

// These read Linux's /proc, where a process or its file may be gone by the time that it is read.
const target = (link) => attempt(() => readlinkSync(link))[1] ?? "";

const workerdsOf = ({ process: { pid } }) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter((child) => target(`/proc/${child}/exe`).endsWith("workerd"))
    .map(Number);

const hasOpen = (pid, folder) =>
  attempt(() => readdirSync(`/proc/${pid}/fd`))[1]?.some((fd) =>
    target(`/proc/${pid}/fd/${fd}`).startsWith(folder),
  );

/** A server with everything that it depends on, all of which a test may break. */
export async function startWorld(initdb) {
  const postgres = await startPostgres(initdb);
  onTestFinished(postgres.dispose);
  const provider = await startProvider();
  const server = await startResettableServer({
    env: {
      SIGNALBOX_DATABASE_URL: postgres.url,
      SIGNALBOX_MODEL_URL: provider.url,
      // Most calls then cost a fraction of the smallest unit, which has to be rounded.
      SIGNALBOX_MODEL_PRICE: "0.4003,1.2007",
      SIGNALBOX_MODEL_TIMEOUT: "3",
    },
  });
  onTestFinished(server.dispose);

  const wantingWrite = [];
  const service = await startDevices({
    intercept({ method, body }) {
      const at = wantingWrite.findIndex(
        ({ thread }) => method !== "GET" && (thread ?? body.name) === body.name,
      );
      if (at === -1) return undefined;
      wantingWrite.splice(at, 1)[0].resolve(body.name);
      return new Promise(() => {});
    },
  });
  const tenants = [await tenantWith(service, {}, server), await tenantWith(service, {}, server)];
  // The second tenant's writes go through a connector.
  await addConnector(tenants[1], "office", ["--allow", service.url]);
  await tenants[1].ok("DELETE", "/services/svc");
  await tenants[1].ok("POST", "/services", { name: "svc", url: service.url, via: "office", readonly: false });
  const receiver = await startService(() => ({}));
  for (const { ok } of tenants) await ok("POST", "/webhooks", { url: receiver.url, runs: "all" });

  let earlierOutput = "";
  return {
    postgres,
    provider,
    receiver,
    server,
    service,
    tenants,
    /** Resolves, with its thread's id, when the next write of this thread or of any reaches the service, which never answers it. */
    holdNextWrite: (thread) => new Promise((resolve) => wantingWrite.push({ thread, resolve })),
    async restartServer() {
      earlierOutput += server.process.output;
      await server.start();
    },
    /** The lines that the server has logged for an event, over all its starts. */
    logged: (event) =>
      (earlierOutput + server.process.output).split("\n").filter((line) => line.includes(`"${event}"`)),
    /** The ids of the server's sandboxes: its workerd children, less the one that has the stored objects open. */
    sandboxes: () => workerdsOf(server).filter((pid) => !hasOpen(pid, join(server.data, "storage"))),
  };
}
