import { expect, test } from "vitest";
import { onlyReads } from "../../src/modules/services/server/classify.ts";

const service = { url: "http://svc", preset: "netbox", read_paths: [] };
const reads = (path, params, body) =>
  onlyReads({
    service,
    request: {
      method: body ? "POST" : "GET",
      url: new URL(`http://svc${path}${params ? `?${new URLSearchParams(params)}` : ""}`),
      body: body && JSON.stringify(body),
    },
  });

test.each([
  "SELECT mean(v) FROM cpu WHERE host =~ /db/ GROUP BY time(1m)",
  "SELECT v FROM logs WHERE msg =~ /logged into/",
  "SHOW MEASUREMENTS; show tag keys",
  `SELECT "drop" FROM calls WHERE note = 'put into service; drop it'`,
  "SELECT * FROM calls WHERE method = 'DELETE' AND path =~ /a/",
])("InfluxQL that reads: %s", (q) => expect(reads("/query", { q })).toBe(true));

test.each([
  ["/query", { q: "  delete from cpu" }],
  ["/proxy/1/%71uery/", { q: "SHOW DATABASES;DROP DATABASE a" }],
  [
    "/query",
    [
      ["q", "SHOW DATABASES"],
      ["q", "DROP DATABASE a"],
    ],
  ],
  ["/query?db=a;q=DROP+DATABASE+a"],
  ["/graphql/", { query: "mutation { close(id: 1) }" }],
  ["/graphql/", undefined, { query: "query A { a } mutation B { b }", operationName: "B" }],
  ["/graphql/", undefined, [{ query: "{ a }" }, { query: "# note\nmutation{ b }" }]],
  ["/posts/1", { _method: "DELETE" }],
])("a write, whatever its method: %s %j %j", (...request) => expect(reads(...request)).toBe(false));

test("a search for such words, and a GraphQL query, are reads", () => {
  expect(reads("/search", { q: "drop rate" })).toBe(true);
  expect(reads("/graphql/", undefined, { query: '{ devices(name: "mutation") { id } }' })).toBe(true);
});
