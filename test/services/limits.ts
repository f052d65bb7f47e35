import { dump } from "js-yaml";
import { complain, countTrial, filling, padded, range, textOf, trial } from "../limits/trial.ts";
import { answer, apiResult, propose, startService } from "../support/service.ts";
import { handleOf, refusalOf } from "./plan-support.ts";

async function register(tenant, reply) {
  const { url } = await startService((request) =>
    request.path.startsWith("/things") ? reply(request) : undefined,
  );
  await tenant.ok("POST", "/services", { name: "svc", url, readonly: false });
}

const pathItem = (n, fields) => {
  const properties = Object.fromEntries(
    range(fields, (at) => [`f${padded(n)}_${at}`, { type: "string", example: textOf(150) }]),
  );
  return {
    post: {
      summary: "Add a thing",
      requestBody: { content: { "application/json": { schema: { type: "object", properties } } } },
    },
  };
};

async function describe(tenant, write, operations, fields) {
  await register(tenant, () => ({}));
  const paths = Object.fromEntries(range(operations, (n) => [`/things/n${padded(n)}`, pathItem(n, fields)]));
  await tenant.ok("PUT", "/services/svc/spec", write({ openapi: "3.0.3", paths }));
  await tenant.ok("GET", "/services/svc/reference?q=add+thing");
}

const describeIn = (write) => (tenant, bytes) => {
  const each = Buffer.byteLength(write({ paths: { "/things/n0000000": pathItem(0, 30) } }));
  return describe(tenant, write, Math.floor(bytes / each), 30);
};

async function read(tenant, reply, args) {
  await register(tenant, reply);
  const result = await apiResult(tenant, { path: "/things", ...args });
  complain((result.status !== "success" || result.complete === false) && JSON.stringify(result));
}

function readPages(tenant, pages, rows) {
  const page = ({ query: { page = 1 } }) => ({
    results: range(rows, (n) => ({ id: page * rows + n, name: textOf(200) })),
    next: page < pages ? `/things?page=${Number(page) + 1}` : null,
  });
  return read(tenant, page, { page_size: -1 });
}

async function write(tenant, method, body) {
  await register(tenant, ({ path }) => ({ id: Number(path.split("/")[2] ?? 1) }));
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const { status, reason } = await answer(tenant, await propose(tenant, { method, path: "/things", body }));
  complain(status === "error" && reason);
}

async function plan(tenant, rows, text) {
  await register(tenant, () => ({ id: 1 }));
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const query = `WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ${rows}) SELECT id FROM n`;
  const for_each = await handleOf(tenant, `/sql ${query}`);
  complain((await refusalOf(tenant, { method: "POST", path: "/things", body: { text }, for_each }))?.reason);
}

export const TRIALS = [
  countTrial(
    "services",
    /100 services/,
    async (tenant) => {
      const { url } = await startService(() => undefined);
      return (n) => tenant.ok("POST", "/services", { name: `s${n}`, url });
    },
    { slow: true },
  ),
  trial("descriptionJsonBytes", /16 MB/, describeIn(JSON.stringify), { far: 2, slow: true }),
  trial("descriptionYamlBytes", /5 MB/, describeIn(dump), { far: 3, slow: true }),
  trial("a description's operations", /12,?000/, (tenant, n) => describe(tenant, JSON.stringify, n, 0), {
    of: 12_000,
    far: 5,
    slow: true,
  }),
  trial(
    "serviceReplyBytes",
    /8 MB/,
    (tenant, n) =>
      read(
        tenant,
        () =>
          new Response(`[${filling(n - 4, (at) => `{"id":"${padded(at)}","name":"${textOf(200)}"},`)}{}]`, {
            headers: { "content-type": "application/json" },
          }),
      ),
    { slow: true },
  ),
  trial("pagesPerRead", /1,000 pages/, (tenant, n) => readPages(tenant, n, 1), { slow: true }),
  trial("rowsPerRead", /50,000 rows/, (tenant, n) => readPages(tenant, n / 1000, 1000), { slow: true }),
  trial("writeBodyBytes", /256 KB/, (tenant, n) => write(tenant, "POST", { a: textOf(n - 8) }), { far: 3 }),
  trial("targetsPerWrite", /50 things/, (tenant, n) =>
    write(
      tenant,
      "PATCH",
      range(n, (id) => ({ id, name: "New" })),
    ),
  ),
  trial("planWrites", /1,000 writes/, (tenant, n) => plan(tenant, n, "x"), { slow: true }),
  trial("planBytes", /16 MB/, (tenant, n) => plan(tenant, 100, textOf(Math.floor(n / 100) - 200)), {
    far: 2,
    slow: true,
  }),
];

export const ELSEWHERE = {
  "test/services/descriptions/reference.unit.test.ts": ["referencePageBytes"],
  "nothing yet": ["connectorJobs", "connectorReplyBytes"],
  "nothing, since it takes minutes of waiting": [
    "serviceTimeoutMs",
    "pagingMs",
    "planDryRunMs",
    "planWaitMs",
  ],
  "test/real/services/databases.test.ts": ["databaseQueryMs"],
};
