import { expect, test } from "vitest";
import { apiResult, startService, tenantWith } from "../../support/service.ts";

function ordinary({ path, query, body }) {
  if (path === "/graphql/" && body)
    return { data: { things: { nodes: [{ id: 1 }], pageInfo: { hasNextPage: true } } } };
  if (path === "/users") return [{ id: 1 }, { id: 2 }];
  if (!/\/(items|repos)$/.test(path)) return undefined;
  return query.page
    ? { results: [{ id: 3 }], next: null }
    : { results: [{ id: 1 }, { id: 2 }], next: `${path}?page=2` };
}

test.each(["kubernetes", "netbox", "gitea", "github"])(
  "another API that is named %s is read by the general rules",
  async (name) => {
    const tenant = await tenantWith(await startService(ordinary), { name, read_paths: ["/graphql/"] });
    const read = (args) => apiResult(tenant, { service: name, page_size: -1, ...args });
    expect(await tenant.ok("GET", `/services/${name}`)).toMatchObject({ preset: name });
    for (const path of ["/items", "/api/v1/items", "/api/v1/repos"])
      expect(await read({ path }), path).toMatchObject({ complete: true, row_count: 3 });
    expect(await read({ path: "/users" })).toMatchObject({ complete: false });
    const body = { query: "{ things { nodes { id } pageInfo { hasNextPage } } }" };
    expect(await read({ method: "POST", path: "/graphql/", body })).toMatchObject({ complete: false });
  },
);

test("a name that resembles a preset loses it only to a service that shows itself to be something else", async () => {
  const titled =
    (title) =>
    ({ path }) =>
      path === "/openapi.json"
        ? { openapi: "3.0.0", info: { title }, paths: { "/items": { get: {} } } }
        : undefined;
  const other = await startService(ordinary);
  const locked = await startService(() => new Response("no", { status: 401 }));
  const cluster = await startService(({ path }) => (path === "/api" ? { kind: "APIVersions" } : undefined));
  const tenant = await tenantWith(other);
  for (const [name, { url }, preset] of [
    ["k8s-costs", other, null],
    ["github-mirror-stats", other, null],
    ["alertmanager-bridge", other, null],
    ["k8s-described", await startService(titled("Costs")), null],
    ["costs", await startService(titled("Kubernetes Cost API")), null],
    ["alertmanager", other, "alertmanager"],
    ["gitea-stats", other, "gitea"],
    ["k8s-netbox", other, "netbox"],
    ["prometheus-alertmanager", other, "prometheus"],
    ["k8s-locked", locked, "kubernetes"],
    ["k8s-prod", cluster, "kubernetes"],
  ])
    expect((await tenant.ok("POST", "/services", { name, url })).preset, name).toBe(preset);

  await tenant.ok("PATCH", "/services/k8s-costs", { preset: "kubernetes" });
  expect(await tenant.ok("PATCH", "/services/k8s-costs", { auth: { secret: "renewed" } })).toMatchObject({
    preset: "kubernetes",
  });
});
