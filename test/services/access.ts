import { answer, propose } from "../support/service.ts";

export const PUBLIC = ["get /connect"];

export const TENANT_WIDE = /^get \/(services|changes|plans)\/|^post \/(changes|plans)\/.*\/undo$/;

export const VIEWERS_TOOLS = ["list_services", "search_api_reference"];

const WRITE = '/api sample-inventory PATCH /devices/1 {"site": "moved"}';

const PLAN = `/plan ${JSON.stringify({
  title: "Move R2",
  steps: [{ service: "sample-inventory", method: "PATCH", path: "/devices/2", body: { site: "moved" } }],
})}`;

export async function params({ tenant, victim }) {
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  return {
    name: "sample-inventory",
    connector: (await tenant.ok("POST", "/connectors", { name: "office" })).name,
    change_id: (await answer(tenant, await propose(victim, WRITE))).change_id,
    plan_id: (await answer(tenant, await propose(victim, PLAN))).plan_id,
    approval_id: (await propose(victim, WRITE)).id,
  };
}
