import { memoize } from "es-toolkit";
import { expect, test } from "vitest";
import { SERVICE_LIMITS } from "../../src/modules/services/contract/limits.ts";
import { check } from "../../src/modules/services/sandbox/check.ts";
import { compile } from "../../src/modules/services/sandbox/compile.ts";
import { nameOf, parametersOf } from "../../src/modules/services/sandbox/model.ts";
import { parseDocument } from "../../src/modules/services/sandbox/parse.ts";
import { reference } from "../../src/modules/services/sandbox/reference.ts";
import { corpusFiles, readCorpus } from "../support/corpus.ts";

const GITEA = "gitea-1.25.3.swagger.json";
const INFLUX = "influxdb-v2-oss.json";
const NETBOX = "netbox-4.2.2.yaml";
const COUNTS = {
  "alertmanager-v2.swagger.yaml": 9,
  "circular-request-bodies.json": 4,
  "circular.json": 1,
  [GITEA]: 467,
  [INFLUX]: 225,
  "kubernetes-batch-v1.json": 29,
  [NETBOX]: 1124,
  "prometheus-3.1.yaml": 49,
};

const load = memoize(async (file) =>
  compile(await parseDocument(new Blob([readCorpus("openapi", file)]).stream())),
);

test.each(corpusFiles("openapi"))("every operation of %s is shown and found by its path", async (file) => {
  const description = await load(file);
  if (file in COUNTS) expect(description.operations).toHaveLength(COUNTS[file]);
  for (const operation of description.operations) {
    const page = reference(description, { query: nameOf(operation), page: 1 });
    expect(page.split("\n")[0]).toBe(`## ${nameOf(operation)}`);
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(SERVICE_LIMITS.referencePageBytes);
    const path = operation.path.replace("{diffType}", "diff").replace(/\{.*?\}/g, "7");
    const checked = check(description, {
      basePath: "/proxy",
      method: operation.method,
      path,
      params: {},
      body: {},
    });
    expect([checked.operation?.name, checked.path]).toEqual([
      nameOf(operation),
      `/proxy${operation.bases[0]}${path}`,
    ]);
  }
});

test.each(corpusFiles("openapi"))(
  "a search of %s gives the parameters of all that it names",
  async (file) => {
    const description = await load(file);
    const byName = new Map(description.operations.map((operation) => [nameOf(operation), operation]));
    const queries = new Set([
      "",
      ...description.operations.flatMap(({ group, summary }, at) => (at % 10 ? group : summary)),
    ]);
    for (const query of queries) {
      const page = reference(description, { query, page: 1 });
      expect(Buffer.byteLength(page)).toBeLessThanOrEqual(SERVICE_LIMITS.referencePageBytes);
      for (const part of page.split(/^(?:-|##) (?=[A-Z]+ \/)/m).slice(1)) {
        const operation = byName.get(/^\S+ \S+?(?=:? |$)/m.exec(part)[0]);
        const words = new Set(part.split(/[\s,*]+/));
        const missing = parametersOf(description, operation, "query")
          .map(({ name }) => name)
          .filter((name) => !words.has(name) && !words.has(name.slice(name.lastIndexOf("__"))));
        expect(missing, `${query}: ${nameOf(operation)}`).toEqual([]);
      }
    }
  },
);

test.each([
  [NETBOX, "list devices", "GET /api/dcim/devices/"],
  [NETBOX, "devices at a site", "GET /api/dcim/devices/"],
  [NETBOX, "interfaces of a device", "GET /api/dcim/interfaces/"],
  [NETBOX, "ip addresses in a prefix", "GET /api/ipam/ip-addresses/"],
  [GITEA, "add label to issue", "POST /api/v1/repos/{owner}/{repo}/issues/{index}/labels"],
  [NETBOX, "get site", "GET /api/dcim/sites/{id}/"],
  [NETBOX, "update device", "PATCH /api/dcim/devices/{id}/"],
  [NETBOX, "create IP address", "POST /api/ipam/ip-addresses/"],
  [GITEA, "edit issue", "PATCH /api/v1/repos/{owner}/{repo}/issues/{index}"],
  [GITEA, "list issues", "GET /api/v1/repos/{owner}/{repo}/issues"],
  [GITEA, "merge pull request", "POST /api/v1/repos/{owner}/{repo}/pulls/{index}/merge"],
  [INFLUX, "query data", "POST /api/v2/query"],
])("in %s, %s finds %s", async (file, query, name) => {
  expect(reference(await load(file), { query, page: 1 }).split("\n")[0]).toBe(`## ${name}`);
});

test.each([
  [
    NETBOX,
    "POST",
    "/dcim/devices",
    { name: "sw1", site: 1, role: { slug: "access" }, device_type: { id: 2 }, tags: [3] },
  ],
  [NETBOX, "POST", "/dcim/sites", [{ name: "Oslo", slug: "oslo" }]],
  [NETBOX, "PATCH", "/dcim/devices", [{ id: 1, status: "offline", tenant: null }]],
  [NETBOX, "DELETE", "/dcim/devices", [{ id: 1 }]],
  [NETBOX, "POST", "/ipam/prefixes/1/available-ips", { description: "printer" }],
  [GITEA, "PATCH", "/repos/a/b/issues/1", { title: "New", assignees: null, due_date: null }],
  [GITEA, "PUT", "/repos/a/b/contents/docs/a.md", { content: "YQ==", sha: "abc" }],
  [
    INFLUX,
    "POST",
    "/buckets",
    { orgID: "1", name: "b", retentionRules: [{ type: "expire", everySeconds: 0 }] },
  ],
  ["kubernetes-batch-v1.json", "PATCH", "/apis/batch/v1/namespaces/a/jobs/b", { spec: { suspend: true } }],
])("in %s, a valid %s %s has no problem", async (file, method, path, body) => {
  expect(check(await load(file), { basePath: "", method, path, params: {}, body }).problems).toEqual([]);
});
