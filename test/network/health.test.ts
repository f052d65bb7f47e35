import { expect, test } from "vitest";
import { newOwner, writeFiles } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { decide, newTenant, resultsOf } from "../support/tenant.ts";
import { collect, lists, ports } from "./cabling.ts";
import { importOutput } from "./support.ts";

const report = (tenant, name) => tenant.ok("GET", `/health-profiles/${name}/report`);
const verdictsOf = ({ checks }) => checks.map(({ verdict }) => verdict);
const check = (sql, more) => ({ name: sql.slice(0, 150), severity: "warning", sql, ...more });

const ALL_UP = `Neighbor        V           AS MsgRcvd MsgSent   TblVer  InQ OutQ Up/Down  State/PfxRcd
10.0.0.2        4        65002      10      10        1    0    0 01:00:00        7
`;

test("the sample lab's faults are found, with no model", async () => {
  const { tenant, run } = await newOwner();
  const { code, stdout } = await run(["audit", "run", "bgp-down"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^# bgp-down: failing/);
  const [[device, neighbor]] = (
    await tenant.ok("POST", "/sql", {
      sql: "SELECT device, neighbor FROM netops.bgp_sessions WHERE state <> 'Established'",
    })
  ).rows;
  expect(stdout).toMatch(new RegExp(`\\| ${device} \\|.*\\| ${neighbor} \\|`));
  expect(verdictsOf(await report(tenant, "interface-errors"))[0]).toBe("failing");
  expect((await report(tenant, "inventory-gaps")).verdict).toBe("failing");

  const [{ file, report: text }] = resultsOf(
    await tenant.turn(script(call("run_health_profile", { name: "bgp-down" }), "ok"), { agent: "audit" }),
  );
  expect(await tenant.ok("GET", `/files/${file.id}`)).toBe(text);
});

test("a check is healthy only when every device has output that is recent", async () => {
  const tenant = await newTenant({ sample_data: false });
  const verdict = async () => (await report(tenant, "bgp-down")).verdict;
  const collect = (device, output, hoursAgo) => {
    const query = new URLSearchParams({
      filename: "log.txt",
      platform: "cisco_ios",
      collected_at: new Date(Date.now() - hoursAgo * 3600_000).toISOString(),
    });
    return tenant.ok("POST", `/network/snapshots?${query}`, `${device}#show ip bgp summary\n${output}`);
  };
  for (const name of ["bgp-down", "interface-errors", "inventory-gaps"])
    expect((await report(tenant, name)).verdict).toBe("no_data");

  await collect("A", `BGP router identifier 10.0.0.1, local AS number 65001\n${ALL_UP}`, 200);
  expect(await verdict()).toBe("stale");
  await collect("A", `BGP router identifier 10.0.0.1, local AS number 65001\n${ALL_UP}`, 1);
  expect(await verdict()).toBe("healthy");
  await collect("B", "% Invalid input detected at '^' marker.\n", 1);
  expect((await report(tenant, "bgp-down")).checks[0]).toMatchObject({
    verdict: "no_data",
    gaps: [{ message: "No readable bgp output from B." }],
  });
  await collect("B", "% BGP not active\n", 0);
  expect(await verdict()).toBe("healthy");
});

test("built-in profiles run on an inventory of few columns, and leave out removed devices", async () => {
  const tenant = await newTenant({ sample_data: false });
  const inventory = (csv, query = "") => tenant.ok("POST", `/tables?name=netops.devices${query}`, csv);
  await inventory("Hostname,IP Address,Platform\nedge1,192.0.2.1,cisco_ios\n");
  const { checks } = await report(tenant, "inventory-gaps");
  expect(verdictsOf({ checks })).toEqual(["no_data", "no_data", "healthy", "healthy", "failing"]);
  expect(checks[4].rows).toEqual([["edge1", "192.0.2.1", "cisco_ios", null, null, null]]);

  await inventory(
    "hostname,ip_address,platform,site,role,status\nedge1,192.0.2.1,cisco_ios,hq,router,\nOld,192.0.2.1,,,,removed\n",
    "&mode=replace",
  );
  const bgp = (host, peers) =>
    `${host}#show ip bgp summary\nBGP router identifier 10.0.0.1, local AS number 65001\n${peers}${host}#\n`;
  await collect(
    tenant,
    0,
    bgp("old", ALL_UP.replace(/7$/m, "Idle")),
    lists("old", "1 stranger 1"),
    ports("old", { 1: "up" }),
  );
  await importOutput(tenant, bgp("edge1", ALL_UP) + lists("edge1", "1 old 2"), { platform: "cisco_ios" });
  for (const name of ["bgp-down", "inventory-gaps"]) {
    const { verdict, markdown } = await report(tenant, name);
    expect(verdict, markdown).toBe("healthy");
  }
  expect((await report(tenant, "interface-errors")).markdown).not.toMatch(/\bold\b/i);
});

test("a team's own profile: empty, absent and old tables, wrong SQL, and text that stays text", async () => {
  const { tenant, run, home } = await newOwner({ sample_data: false });
  const table = (name, csv) => tenant.ok("POST", `/tables?name=${name}&filename=t.csv`, csv);
  await table("fresh", "id,note\n1,a | [b](http://c)\n");
  await table("old", "id,collected_at\n1,2020-01-01\n");
  const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT id FROM fresh WHERE 0" });
  await tenant.turn(`/tool save_table ${JSON.stringify({ result_id, name: "empty" })}`);
  const checks = [
    "SELECT * FROM fresh WHERE note = 'from old'",
    'SELECT * FROM "data"."old" WHERE id = 2',
    "SELECT * FROM fresh, empty",
    "SELECT * FROM data.later",
    "SELECT 1 WHERE 0",
    "SELECT note FROM data.fresh",
  ].map((sql) => check(sql));
  writeFiles(home, { "Mine.json": JSON.stringify({ checks }) });
  expect((await run(["audit", "save", "Mine.json"])).stdout).toBe("Saved mine, with 6 checks.\n");
  const mine = await report(tenant, "mine");
  expect(verdictsOf(mine)).toEqual(["healthy", "stale", "no_data", "no_data", "no_data", "failing"]);
  expect(mine.markdown).toContain("| a \\| \\[b\\](http://c) |");

  const save = (name, sql) => tenant.request("PUT", `/health-profiles/${name}`, { checks: [check(sql)] });
  expect((await save("mine", "SELECT nope FROM fresh")).body.message).toMatch(
    /^Nothing was saved.*no such column/,
  );
  expect((await save("bgp-down", "SELECT 1")).status).toBe(409);
  expect((await save("mine?replace=false", "SELECT 1")).status).toBe(409);
  expect((await report(tenant, "mine")).checks).toHaveLength(6);
});

test("a profile that is saved and run in one step runs once the save is approved", async () => {
  const tenant = await newTenant();
  const checks = [{ name: "None", severity: "info", sql: "SELECT 1 WHERE 0" }];
  const calls = [
    ["save_health_profile", { name: "mine", checks }],
    ["run_health_profile", { name: "mine" }],
  ];
  const { thread, __interrupt__ } = await tenant.turn(script({ calls }, "done"), { agent: "audit" });
  expect(__interrupt__[0].value.action_requests.map(({ name }) => name)).toEqual(["save_health_profile"]);
  const values = await tenant.ok("POST", `/threads/${thread}/runs/wait`, {
    assistant_id: "audit",
    ...decide({ type: "approve" }),
  });
  expect(resultsOf(values).map(({ status }) => status)).toEqual(["success", "success"]);
});
