import { range } from "es-toolkit";
import { propose, startService } from "../support/service.ts";
import { resultsOf } from "../support/tenant.ts";

/** Collections of records, with no description. `intercept` may answer first. */
export async function startTracker(issues = 5, intercept = () => undefined) {
  const records = {
    issues: new Map(
      range(1, issues + 1).map((id) => [id, { id, title: `Issue ${id}`, state: "open", milestone: null }]),
    ),
    milestones: new Map(),
    comments: new Map(),
  };
  let lastId = 5000;
  function handle({ method, path, body }) {
    const [, name, id] = path.split("/");
    const collection = records[name];
    if (collection && !id && method === "GET")
      return { count: collection.size, results: [...collection.values()] };
    if (collection && !id && method === "POST") {
      collection.set(++lastId, { id: lastId, ...body });
      return Response.json(collection.get(lastId), { status: 201 });
    }
    const record = collection?.get(Number(id));
    if (record && method === "DELETE")
      return collection.delete(record.id) && new Response(null, { status: 204 });
    return record && Object.assign(record, body);
  }
  const service = await startService(
    async (request) => (await intercept(request, handle)) || handle(request),
  );
  return { ...service, ...records, states: () => [...records.issues.values()].map(({ state }) => state) };
}

export const planCommand = (...steps) =>
  `/plan ${JSON.stringify({ title: "Tidy up", steps: steps.map((step) => ({ service: "svc", ...step })) })}`;

export const proposePlan = (caller, ...steps) => propose(caller, planCommand(...steps));

/** The result of a plan that is refused before any review. */
export const refusalOf = async (caller, ...steps) => resultsOf(await caller.turn(planCommand(...steps)))[0];

export const handleOf = async (caller, command) => resultsOf(await caller.turn(command))[0].result_id;

/** Approves in the thread, and gives the tool's result once the plan has ended. */
export async function applyPlan(caller, { thread, thread_id = thread }, more = {}) {
  const command = { resume: { decisions: [{ type: "approve", ...more }] } };
  return resultsOf(await caller.ok("POST", `/threads/${thread_id}/runs/wait`, { command })).at(-1);
}
