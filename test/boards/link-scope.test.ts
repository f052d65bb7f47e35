import { expect, test } from "vitest";
import { imported } from "../data/support.ts";
import { newTenant } from "../support/tenant.ts";
import { boardOf, minutesAgo, secondsIn, select } from "./source-support.ts";
import { set } from "./support.ts";

const tenant = await newTenant({ sample_data: false });

const VISITS = [
  ["Acme", "lisbon", 10],
  ["Acme", "oslo", 50],
  ["Acme", "oslo", 300],
  ["Globex", "taipei", 10],
];
const csv = ["customer,site,at", ...VISITS.map(([customer, site, ago]) => [customer, site, minutesAgo(ago)])];
await imported(tenant, csv.join("\n"), { name: "visits" });

const OF_CUSTOMER = "FROM visits WHERE (:customer IS NULL OR customer = :customer)";
const sql = `SELECT count(*) AS n ${OF_CUSTOMER} AND (:site IS NULL OR site = :site) AND at BETWEEN :time_from AND :time_to`;
const filters = [
  select("site", { sql: `SELECT site ${OF_CUSTOMER}` }),
  select("customer", ["Acme", "Globex"]),
];
const visitsBoard = () => boardOf(tenant, { a: { sql } }, { filters, meta: { time_range: "30m" } });
const countOn = async (link, more) => (await link.read(more)).of.a.rows[0][0];

test("a visitor can zoom into the link's range, and never out of it", async () => {
  const board = await visitsBoard();
  const link = await board.link({ time_range: "1h" });
  const outside = { from: minutesAgo(400), to: minutesAgo(200) };
  const asked = [undefined, "20m", "7d", { from: minutesAgo(400), to: minutesAgo(30) }, outside];
  expect(await Promise.all(asked.map((time_range) => countOn(link, { time_range })))).toEqual([
    3, 2, 3, 1, 3,
  ]);
  expect(secondsIn((await link.read({ time_range: "7d" })).time_range)).toBe(3600);
  expect(await countOn(await board.link({ time_range: outside }), { time_range: "20m" })).toBe(1);

  const usual = await board.link();
  await board.edit(1, set("meta.time_range", "7d"));
  expect([usual.time_range, await countOn(usual, { time_range: "7d" })]).toEqual(["30m", 2]);
});

test("a filter that was set cannot be lifted, and its other values and every query stay private", async () => {
  const link = await (await visitsBoard()).link({ time_range: "1d", filters: { customer: "Acme" } });
  const [opened, data] = [await link.open(), await link.read()];
  expect(opened).toMatchObject({ fixed_filters: ["customer"], board: { meta: { time_range: "1d" } } });
  expect(JSON.stringify([opened, data])).not.toMatch(/Globex|taipei|SELECT|visits/);
  expect([data.options.site.values, data.of.a.rows]).toEqual([["lisbon", "oslo"], [[3]]]);
  expect(await countOn(link, { filters: { customer: "Acme", site: "oslo" } })).toBe(2);
  for (const chosen of [{ customer: null }, { customer: "Globex" }, { site: "taipei" }])
    expect((await link.ask({ filters: chosen })).status).toBe(422);
});

test("an update keeps the range and the filters, and is refused if it would lose one", async () => {
  const board = await visitsBoard();
  const link = await board.link({ time_range: "1d", filters: { customer: "Acme" } });
  const update = (body) => tenant.request("PUT", `${board.path}/links/${link.id}`, body);
  expect((await update({})).body).toMatchObject({ time_range: "1d", filters: { customer: "Acme" } });
  await board.edit(1, set("nodes[0].data.sql", "SELECT count(*) AS n FROM visits"), set("filters", []));
  expect([(await update({})).status, await countOn(link)]).toEqual([422, 3]);
  expect([(await update({ filters: {} })).status, await countOn(link)]).toEqual([200, 4]);

  const other = await visitsBoard();
  for (const chosen of [{ customer: "Initech" }, { site: "rome" }, { typo: "Acme" }])
    expect((await tenant.request("POST", `${other.path}/links`, { filters: chosen })).status).toBe(422);
});

test("a visitor gets a total without its parts, and no error of a filter's query", async () => {
  await imported(tenant, "team,pay\nops,777001\nops,777005\n", { name: "pay" });
  const mean = {
    type: "stat",
    data: { sql: "SELECT pay FROM pay" },
    config: { value: "pay", aggregate: "avg" },
  };
  const board = await boardOf(
    tenant,
    { mean },
    { filters: [select("team", { sql: "SELECT team FROM pay" })] },
  );
  const link = await board.link();
  expect((await link.read()).of.mean).toMatchObject({ rows: [[777_003]], joined: { most: 2 } });
  await tenant.ok("DELETE", "/tables/data.pay");
  const data = await link.read();
  expect([Boolean(data.options.team.error), /pay|table/.test(JSON.stringify(data))]).toEqual([true, false]);
});

test("rows that a teammate read for another range never reach a link", async () => {
  const odd = "SELECT count(*) AS [who's in] FROM visits WHERE at > :time_from";
  const board = await boardOf(tenant, { a: { sql: odd } });
  const link = await board.link({ time_range: "30m" });
  expect((await board.read({ time_range: "7d" })).of.a.rows).toEqual([[4]]);
  expect(await countOn(link)).toBe(2);
});
