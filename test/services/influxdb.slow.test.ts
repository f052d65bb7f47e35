import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newBoard } from "../boards/support.ts";
import { findProgram } from "../support/programs.ts";
import { freePort, launch, ROOT, scratchFolder } from "../support/server.ts";
import { answer, apiResult, propose, tenantWith } from "../support/service.ts";
import { connect } from "../support/tenant.ts";

const program = findProgram("influxd", "Install Debian's influxdb.", [join(ROOT, ".cache/influxdb/usr/bin")]);

async function startInfluxdb() {
  const [folder, port, backupPort] = [scratchFolder(), await freePort(), await freePort()];
  const config = `reporting-disabled = true
reporting-enabled = false
bind-address = "127.0.0.1:${backupPort}"
[meta]
dir = "${folder}/meta"
[data]
dir = "${folder}/data"
wal-dir = "${folder}/wal"
[monitor]
store-enabled = false
[http]
bind-address = "127.0.0.1:${port}"
`;
  writeFileSync(join(folder, "influxdb.conf"), config);
  const server = launch(program, ["-config", "influxdb.conf"], { cwd: folder });
  onTestFinished(async () => {
    await server.signal("SIGTERM");
    rmSync(folder, { recursive: true });
  });
  const api = connect(`http://127.0.0.1:${port}`);
  await expect.poll(async () => (await fetch(`${api.url}/ping`)).status).toBe(204);
  return api;
}

const WRITES = [
  "DROP MEASUREMENT cpu",
  "show databases; delete from cpu",
  "SELECT * INTO copy FROM cpu",
  "/* it's */ DROP MEASUREMENT cpu /* isn't it */",
  "SELECT * FROM cpu WHERE host =~ /'/; DROP MEASUREMENT cpu; SELECT * FROM cpu WHERE host =~ /'/",
  "-- look\nDROP MEASUREMENT cpu",
];

test.runIf(program)("a real InfluxDB is changed by no GET until a person approves it", async () => {
  const influx = await startInfluxdb();
  await influx.ok("POST", "/query?q=CREATE+DATABASE+lab");
  await fetch(`${influx.url}/write?db=lab`, { method: "POST", body: "cpu,host=a v=1" });
  const measurements = async () =>
    (await influx.ok("GET", "/query?db=lab&q=SHOW+MEASUREMENTS")).results[0].series?.[0].values.flat();
  // Named so that it is not recognised.
  const tenant = await tenantWith(influx);
  const query = (q) => ({ path: "/query", params: { db: "lab", q } });

  await tenant.ok("PATCH", "/settings", { enable_api_write: false });
  expect(JSON.stringify((await apiResult(tenant, query("SELECT v FROM cpu"))).data)).toContain('"cpu"');
  const board = await newBoard(tenant, "version: 1\nmeta: { title: Lab }");
  for (const q of WRITES) {
    expect((await apiResult(tenant, query(q))).status, q).toBe("blocked");
    const added = await board.add({ type: "table", data: { service: "svc", ...query(q) } });
    expect(added.body.message, q).toContain("would change something");
  }

  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  // A dry run reads its target, with the same parameters.
  await propose(tenant, { ...query(WRITES[0]), method: "DELETE" });
  const drop = await propose(tenant, query(WRITES[0]));
  expect(drop.proposal.diff).toContainEqual({ field: "q", after: WRITES[0] });
  expect(await measurements()).toEqual(["cpu"]);
  await answer(tenant, drop);
  expect(await measurements()).toBeUndefined();
  expect((await tenant.ok("GET", "/changes")).items).toMatchObject([{ method: "GET", can_undo: false }]);
});
