import { median } from "es-toolkit";
import { type Client, createClient } from "../src/shared/client.ts";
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

async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

const timeImport = (client: Client, body: Blob): Promise<number> =>
  timed(() => client.request("POST", "/tables", { query: { name: "bench.readings" }, body }));

/** Each query is the first after an import, so it includes loading the schema into the sandbox. */
async function measure(client: Client, rows: number): Promise<{ importMs: number; groupMs: number }> {
  const csv = new Blob([csvOf(rows)]);
  const imports: number[] = [];
  const queries: number[] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    imports.push(await timeImport(client, csv));
    queries.push(await timed(() => client.request("POST", "/sql", { body: { sql: GROUP_BY } })));
  }
  return { importMs: median(imports), groupMs: median(queries) };
}

/** The table that was imported last, as a workbook. */
async function workbookOf(client: Client): Promise<Blob> {
  const { result_id } = await client.request("POST", "/sql", {
    body: { sql: "SELECT * FROM bench.readings" },
  });
  const { id } = await client.request("POST", "/results/{result_id}/export", {
    params: { result_id },
    body: { format: "xlsx" },
  });
  return new Blob([
    await (await client.fetch("GET", "/files/{file_id}", { params: { file_id: id } })).arrayBuffer(),
  ]);
}

export async function benchTables({ url, ownerKey }: Server): Promise<Figure[]> {
  const client = createClient(url, ownerKey);
  const small = await measure(client, 10_000);
  const large = await measure(client, 100_000);
  const workbookMs = await timeImport(client, await workbookOf(client));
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
