import { range } from "es-toolkit";
import { newUser, writeFiles } from "../cli/support.ts";
import { startDevices, tenantWith } from "../support/service.ts";

export const userOf = ({ url, key }) => newUser({ SIGNALBOX_URL: url, SIGNALBOX_TOKEN: key });

export const OFFLINE_PLAN = `title: Take them offline
steps:
  - service: svc
    method: patch
    path: /devices/{{id}}/
    body: { status: offline }
    for_each: devices.csv
`;

/** An owner whose service has `count` devices, and whose `plan.yaml` takes them all offline. */
export async function planner(count, options, server) {
  const service = await startDevices(options);
  const ids = range(1, count + 1);
  for (const id of ids) service.devices.set(id, { name: `R${id}`, status: "active", site: 1 });
  const tenant = await tenantWith(service, {}, server);
  const user = userOf(tenant);
  writeFiles(user.home, { "plan.yaml": OFFLINE_PLAN, "devices.csv": ["id", ...ids].join("\n") });
  return {
    ...user,
    service,
    tenant,
    offline: () => ids.filter((id) => service.devices.get(id)?.status === "offline"),
    async pause(file = "plan.yaml") {
      const { interrupt, thread_id } = await user.json(["plan", file]);
      return {
        thread: thread_id,
        approval: interrupt.id,
        plan: interrupt.value.action_requests[0].proposal.id,
      };
    },
  };
}

/** Keeps the service from answering a write to `path` until `release` is called. */
export function holdWrite(path) {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  return {
    reached: reached.promise,
    release: () => released.resolve(),
    intercept(request) {
      if (request.method === "GET" || request.path !== path) return undefined;
      reached.resolve();
      return released.promise;
    },
  };
}
