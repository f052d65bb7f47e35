import { WorkerEntrypoint } from "cloudflare:workers";
import { requireUnique } from "../../shared/unique.ts";
import type { SandboxModule } from "./module.ts";

/** Makes the entrypoint of the worker in which tenants' input may burn CPU. It has no bindings, so nothing to reach. */
export function defineDataWorker(modules: SandboxModule[]) {
  class DataWorker extends WorkerEntrypoint {
    /** Answers the local host's watchdog. */
    override fetch(): Response {
      return new Response(null, { status: 204 });
    }
  }
  const jobs = modules.flatMap(({ jobs }) => Object.entries(jobs(modules)));
  requireUnique(
    "job",
    jobs.map(([name]) => name),
  );
  // RPC offers what is on the prototype.
  Object.assign(DataWorker.prototype, Object.fromEntries(jobs));
  return DataWorker;
}
