import { median } from "es-toolkit";
import type { Figure, Server } from "./figure.ts";

const TRIES = 5;
const GROUP_BY = "SELECT site, count(*), avg(load) FROM bench.readings GROUP BY site";

function csvOf(rows: number): string {
  const line = (n: number): string =>
    `${n},device-${n},10.${n >> 16}.${(n >> 8) & 255}.${n & 255},site-${n % 50},2026-03-${10 + (n % 20)},${(n % 997) / 10},${n % 2 === 0},"rack ${n % 40}, row ${n % 7}"`;
  return [
    "id,hostname,address,site,seen,load,up,place",
    ...Array.from({ length: rows }, (_, n) => line(n)),
  ].join("\n");
}

async function timePost(
  { url, ownerKey }: Server,
  path: string,
  body: string | ArrayBuffer,
): Promise<number> {
  const startedAt = performance.now();
  const response = await fetch(url + path, { method: "POST", headers: { "x-api-key": ownerKey }, body });
  const reply = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${reply}`);
  return performance.now() - startedAt;
}

/** Each query is the first after an import, so it includes loading the schema into the sandbox. */
async function measure(server: Server, rows: number): Promise<{ importMs: number; groupMs: number }> {
  const csv = csvOf(rows);
  const imports: number[] = [];
  const queries: number[] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    imports.push(await timePost(server, "/tables?name=bench.readings", csv));
    queries.push(await timePost(server, "/sql", JSON.stringify({ sql: GROUP_BY })));
  }
  return { importMs: median(imports), groupMs: median(queries) };
}

/** The table that was imported last, as a workbook. */
async function workbookOf({ url, ownerKey }: Server): Promise<ArrayBuffer> {
  const headers = { "x-api-key": ownerKey };
  const post = async (path: string, body: object): Promise<Record<string, string>> =>
    (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json() as Promise<
      Record<string, string>
    >;
  const { result_id } = await post("/sql", { sql: "SELECT * FROM bench.readings" });
  const { id } = await post(`/results/${result_id}/export`, { format: "xlsx" });
  return (await fetch(`${url}/files/${id}`, { headers })).arrayBuffer();
}

export async function benchTables(server: Server): Promise<Figure[]> {
  const small = await measure(server, 10_000);
  const large = await measure(server, 100_000);
  const workbookMs = await timePost(server, "/tables?name=bench.readings", await workbookOf(server));
  return [
    { name: "Import 10,000 rows", value: small.importMs, unit: "ms", target: 5000 },
    { name: "Import 100,000 rows", value: large.importMs, unit: "ms", target: 5000 },
    {
      name: "Import, 100,000 rows against 10,000",
      value: large.importMs / small.importMs,
      unit: "x",
      target: 10,
    },
    { name: "Import a workbook of 100,000 rows", value: workbookMs, unit: "ms", target: 10_000 },
    { name: "GROUP BY over 10,000 rows", value: small.groupMs, unit: "ms", target: 500 },
    { name: "GROUP BY over 100,000 rows", value: large.groupMs, unit: "ms", target: 500 },
    {
      name: "GROUP BY, 100,000 rows against 10,000",
      value: large.groupMs / small.groupMs,
      unit: "x",
      target: 10,
    },
  ];
}
