import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import { onTestFinished } from "vitest";
import { startPostgres } from "../support/postgres.ts";
import { startServer } from "../support/server.ts";
import { startDevices, tenantWith } from "../support/service.ts";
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
  const server = await startServer({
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
    intercept({ method }) {
      if (method === "GET" || wantingWrite.length === 0) return undefined;
      wantingWrite.shift()();
      return new Promise(() => {});
    },
  });
  const tenants = [await tenantWith(service, {}, server), await tenantWith(service, {}, server)];

  let earlierOutput = "";
  return {
    postgres,
    provider,
    server,
    service,
    tenants,
    /** Resolves when the next write reaches the service, which never answers it. */
    holdNextWrite: () => new Promise((resolve) => wantingWrite.push(resolve)),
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
