import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SERVICE_LIMITS } from "../../../src/modules/services/contract/limits.ts";
import { descriptions } from "../../../src/modules/services/sandbox/jobs.ts";
import { sampling } from "../../support/seed.ts";

const compile = (document) => descriptions.compileDescription(new Blob([JSON.stringify(document)]).stream());

async function register(document) {
  const compiled = await compile(document);
  expect(compiled).toMatchObject({ status: "compiled" });
  const blob = await new Response(compiled.bytes).blob();
  const key = crypto.randomUUID();
  const ref = () => ({ key, bytes: blob.stream() });
  return {
    key,
    blob,
    search: async (query, page = 1) => (await descriptions.searchReference(ref(), { query, page })).answer,
    check: async (method, path, rest = {}) =>
      (await descriptions.checkRequest(ref(), { basePath: "", method, path, params: {}, ...rest })).answer,
  };
}

const to = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { "application/json": { schema } } });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const query = (name, schema = { type: "string" }) => ({ name, in: "query", schema });
const api = (paths, schemas = {}, more = {}) => ({
  openapi: "3.0.3",
  paths,
  components: { schemas },
  ...more,
});
const taking = (schema, schemas) => api({ "/x": { post: { requestBody: json(schema) } } }, schemas);
const range = (length, make) => Array.from({ length }, (_, at) => make(at));

const depot = api(
  {
    "/crates/": {
      get: {
        summary: "List crates",
        parameters: [
          query("label"),
          query("label__ic"),
          query("label__n"),
          query("limit", { type: "integer" }),
          query("size", { type: "array", items: { enum: ["s", "l"] } }),
        ],
        responses: { 200: json(object({ results: { type: "array", items: to("Crate") } })) },
      },
      post: { requestBody: { required: true, ...json(to("Crate")) } },
      patch: { requestBody: json({ type: "array", items: to("Crate") }) },
    },
    "/crates/{id}/": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      get: {},
      put: { requestBody: json(to("Crate")) },
      patch: { requestBody: json(to("Crate")) },
    },
    "/crates/lost/": { get: { summary: "查询丢失的箱子" } },
    "/crate-lids": { get: { operationId: "fetchSpareCovers" } },
    "/files/{filepath}": { get: {} },
    "/ping": { servers: [{ url: "" }], get: {} },
  },
  {
    Crate: object(
      {
        id: { type: "integer", readOnly: true },
        label: { type: "string", maxLength: 5 },
        size: { type: "string", enum: ["s", "l"] },
        shelf: { allOf: [to("BriefShelf")], nullable: true },
        inner: to("Crate"),
      },
      { required: ["id", "label"] },
    ),
    BriefShelf: object({ name: { type: "string" } }, { required: ["name"] }),
  },
  {
    servers: [
      {
        url: "https://{host}/api/{v}/",
        variables: { host: { default: "depot.example" }, v: { default: "v1" } },
      },
    ],
  },
);

describe("awkward documents", () => {
  test("a long, branching circle of references is compiled, shown and checked", async () => {
    const next = (n) => to(`S${(n + 1) % 5000}`);
    const link = (n) => ({
      anyOf: [next(n), next(n + 1)],
      ...object({ a: next(n), b: next(n) }, { required: ["a"] }),
    });
    const service = await register(
      taking(to("S0"), Object.fromEntries(range(5000, (n) => [`S${n}`, link(n)]))),
    );
    expect(await service.search("POST /x")).toContain("- a (");
    expect((await service.check("POST", "/x", { body: {} })).doubts[0]).toMatch(/too intricate/);
  });

  test("the cache asks for bytes that it never had or has dropped", async () => {
    const { key, blob, search } = await register(depot);
    const ask = (ref) => descriptions.searchReference(ref, { query: "", page: 1 });
    expect(await ask({ key })).toEqual({ status: "needs_bytes" });
    await search("");
    expect(await ask({ key })).toMatchObject({ status: "answered" });
    for (const other of range(60, String)) await ask({ key: other, bytes: blob.stream() });
    expect(await ask({ key })).toEqual({ status: "needs_bytes" });
    await expect(ask({ key, bytes: new Blob([Uint8Array.of(9)]).stream() })).rejects.toThrow(
      /unknown format 9/,
    );
  });

  test("a mangled document is refused or usable", async () => {
    const places = (node) =>
      node && typeof node === "object"
        ? Object.keys(node).flatMap((key) => [[node, key], ...places(node[key])])
        : [];
    const junk = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(to("Crate"), to("None"), { $ref: "#/paths" }, { $ref: "#/%" }),
    );
    const edits = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(
      edits,
      fc.jsonValue({ maxDepth: 2 }),
      fc.string(),
      async (changes, value, word) => {
        const document = structuredClone(depot);
        const all = places(document);
        for (const [at, replacement] of changes)
          all[at % all.length][0][all[at % all.length][1]] = replacement;
        if ((await compile(document)).status === "refused") return;
        const service = await register(document);
        for (const words of ["crates", word, `/${word}`]) expect(await service.search(words)).not.toBe("");
        await service.check("POST", "/crates", { body: { label: value, shelf: value } });
        const { path } = await service.check("GET", `/${word}`, {
          basePath: "/proxy",
          params: { [word]: [word] },
        });
        expect(new URL(path, "http://depot.example").href).toMatch(/^http:\/\/depot\.example\/proxy(\/|$)/);
      },
    );
    await fc.assert(property, sampling(200));
  });
});

describe("the reference", () => {
  test.each([
    ["list crates", "GET /api/v1/crates/"],
    ["edit crate", "PATCH /api/v1/crates/{id}/"],
    ["add a crate", "POST /api/v1/crates/"],
    ["spare cover", "GET /api/v1/crate-lids"],
    ["丢失箱子", "GET /api/v1/crates/lost/"],
    ["put /crates/7", "PUT /api/v1/crates/{id}/"],
    ["GET /api/v1/crates/{id}/", "GET /api/v1/crates/{id}/"],
  ])("%s finds %s", async (words, name) => {
    expect((await (await register(depot)).search(words)).split("\n")[0]).toBe(`## ${name}`);
  });

  test("shows what matters of an operation", async () => {
    const { search } = await register(depot);
    expect(await search("GET /crates")).toMatch(
      /2 more add a lookup.*__ic, __n\n.*\n- each of results: id, label/,
    );
    const create = await search("POST /crates");
    expect(create).toContain('- label (string, required)\n- size ("s"|"l")');
    expect(create).not.toContain("- id");
    expect(await search("list zebras")).toMatch(/^No operation matches.*crates \(7\)/s);
  });

  test.each(["", "list zebras", "crates lost", "GET /crate/7/x", "DELETE /crates"])(
    "%j gives the parameters of each operation that it lists",
    async (words) => {
      const brief = {
        "GET /api/v1/crates/": "  - Query: label, limit, size ((s|l)[]), and with a suffix: __ic __n",
        "POST /api/v1/crates/": "  - Body: label*, size, shelf, inner",
        "PATCH /api/v1/crates/": "  - Body, a list of: label*, size, shelf, inner",
        "GET /api/v1/crates/{id}/": "  - Path: id* (integer)",
      };
      const page = await (await register(depot)).search(words);
      const listed = [...page.matchAll(/^- (\w+ \/[^\s:]*).*\n(.*)/gm)].filter(([, name]) => name in brief);
      expect(listed).not.toEqual([]);
      for (const [, name, next] of listed) expect(next).toBe(brief[name]);
    },
  );

  test("names fewer operations on a page, and never parts one from its parameters", async () => {
    const wide = (n) => ({
      get: {
        parameters: range(n === 0 ? 25 : 150, (at) => ({
          ...query(`filter_${n}_${at}`),
          description: "箱".repeat(120),
        })),
      },
    });
    const { search } = await register(api(Object.fromEntries(range(12, (n) => [`/boxes/n${n}`, wide(n)]))));
    const seen = [];
    for (let page = 1; seen.length < 12; page++) {
      const text = await search("boxes", page);
      const named = [...text.matchAll(/^(?:-|##) GET \/boxes\/n(\d+)/gm)].map(([, n]) => n);
      expect(named).not.toEqual([]);
      for (const n of named)
        expect(text.match(new RegExp(`filter_${n}_\\d+`, "g"))).toHaveLength(n === "0" ? 25 : 150);
      seen.push(...named);
    }
  });

  test("pages are bounded in bytes and leave nothing out", async () => {
    const { search } = await register(
      api(Object.fromEntries(range(120, (n) => [`/boxes/n${n}`, { get: { summary: "箱".repeat(80) } }]))),
    );
    const pages = [await search("boxes")];
    while (pages.at(-1).endsWith(`with page ${pages.length + 1}.`))
      pages.push(await search("boxes", pages.length + 1));
    for (const page of pages)
      expect(Buffer.byteLength(page)).toBeLessThanOrEqual(SERVICE_LIMITS.referencePageBytes);
    expect(new Set(pages.join().match(/\/n\d+/g)).size).toBe(120);
    expect(await search("boxes", 99)).toMatch(/no page 99/);
  });
});

describe("checking", () => {
  test.each([
    ["", ""],
    ["/api", ""],
    ["/api/v1", ""],
    ["/depot", "/depot"],
    ["/depot/api/v1", "/depot"],
  ])("finds one whole path under %j", async (basePath, prefix) => {
    const { check } = await register(depot);
    for (const start of ["", "/api/v1", basePath, `${prefix}/api/v1`]) {
      expect(await check("GET", `${start}/crates/7`, { basePath })).toMatchObject({
        path: `${prefix}/api/v1/crates/7/`,
        methods: ["GET", "PUT", "PATCH"],
        problems: [],
      });
      expect((await check("GET", `${start}/nothing`, { basePath })).path).toBe(`${prefix}/api/v1/nothing`);
    }
  });

  test("matches paths", async () => {
    const { check } = await register(depot);
    expect((await check("GET", "/crates/lost")).operation.name).toBe("GET /api/v1/crates/lost/");
    expect((await check("GET", "/crate-lids/")).path).toBe("/api/v1/crate-lids");
    expect((await check("GET", "/ping")).path).toBe("/ping");
    expect(await check("GET", "/files/a/b%20c")).toMatchObject({
      path: "/api/v1/files/a/b%20c",
      problems: [],
    });
  });

  test.each([
    ["GET", "/crate/7", {}, /Closest: GET \/api\/v1\/crates\/\{id\}\//],
    ["DELETE", "/crates/7", {}, /has no DELETE. It has GET, PUT, PATCH/],
    ["GET", "/crates/x", {}, /path parameter id: expected integer/],
    ["GET", "/crates/%7Bid%7D", {}, /put a value/],
    ["GET", "/crates//", {}, /empty/],
    ["GET", "/%2e%2e/crates", {}, /"\.\."/],
    ["GET", "/crates", { params: { size: ["s,m"] } }, /"m" is not one of "s", "l"/],
    ["POST", "/crates", { body: {} }, /body.label: required/],
    ["POST", "/crates", { body: { label: null } }, /body.label: expected string/],
    [
      "POST",
      "/crates",
      { body: { label: "a", inner: { label: "too long" } } },
      /body.inner.label: .*too long/,
    ],
  ])("%s %s %j has one problem", async (method, path, rest, message) => {
    expect((await (await register(depot)).check(method, path, rest)).problems).toEqual([
      expect.stringMatching(message),
    ]);
  });

  test.each([
    ["GET", "/crates", { params: { limit: ["5"], size: ["s,l"] } }, []],
    ["GET", "/crates", { params: { lable: ["a"] } }, [/Did you mean label\?/]],
    ["POST", "/crates", { body: { label: "a", shelf: null } }, []],
    ["POST", "/crates", { body: { label: "a", shelf: { id: 3 } } }, []],
    ["POST", "/crates", { body: { label: "a", shelf: 3, sizes: "s" } }, [/its id/, /Did you mean size\?/]],
    ["PATCH", "/crates/7", { body: { id: 7 } }, [/label: required/, /read-only/]],
  ])("%s %s %j passes", async (method, path, rest, doubts) => {
    const checked = await (await register(depot)).check(method, path, rest);
    expect(checked).toMatchObject({
      problems: [],
      doubts: doubts.map((doubt) => expect.stringMatching(doubt)),
    });
  });
});

test("an operation that is only listed names every body field, and a closest one what it requires", async () => {
  const names = Array.from({ length: 40 }, (_, at) => `field_${at}`);
  const body = object(Object.fromEntries(names.map((name) => [name, { type: "string" }])), {
    required: ["field_7"],
  });
  const post = { parameters: [{ ...query("site"), required: true }, query("dry")], requestBody: json(body) };
  const { search, check } = await register(api({ "/racks": { post } }));
  expect((await search("")).match(/field_\d+/g).sort()).toEqual(names.toSorted());
  expect((await check("POST", "/rack")).problems).toEqual([
    "POST /rack is not described. Closest: POST /racks (needs query site and body field_7).",
  ]);
});
