import { WorkerEntrypoint } from "cloudflare:workers";
import { requireUnique } from "../../shared/unique.ts";
import type { SandboxModule } from "./module.ts";
import { searchRows } from "./search-rows.ts";

/** Makes the data worker, which does CPU-heavy work on tenants' input. It has no bindings, so it can reach nothing. */
export function defineDataWorker(modules: SandboxModule[]) {
  class DataWorker extends WorkerEntrypoint {
    /** Answers the local host's watchdog. */
    override fetch(): Response {
      return new Response(null, { status: 204 });
    }
  }
  const jobs = [{ searchRows }, ...modules.map(({ jobs }) => jobs(modules))].flatMap(Object.entries);
  requireUnique(
    "job",
    jobs.map(([name]) => name),
  );
  // Workers RPC exposes only the methods on the prototype.
  Object.assign(DataWorker.prototype, Object.fromEntries(jobs));
  return DataWorker;
}
