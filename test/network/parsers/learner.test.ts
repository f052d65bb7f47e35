import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { decide, newTenant, resultsOf, withApproval } from "../../support/tenant.ts";
import { NTP_OUTPUT, NTP_ROWS, NTP_TEMPLATE } from "./support.ts";

const use = { platform: "cisco_ios", command: "show ntp associations" };
const agent = "command_learner";

function importNtp(tenant, outputs) {
  const files = Object.entries(outputs).flatMap(([host, [file, text]]) => [
    [
      `devices/${host}/show_version.txt`,
      Buffer.from(`Cisco IOS Software, Version 15.9\n${host} uptime is 1 day`),
    ],
    [`devices/${host}/${file}.txt`, Buffer.from(text)],
  ]);
  return tenant.ok("POST", "/network/snapshots", zipSync(Object.fromEntries(files)));
}

test("a template is proved on every sample, saved only once approved, and then used with no model", async () => {
  const tenant = await newTenant({ sample_data: false });
  await importNtp(tenant, {
    a: ["show_ntp_associations", NTP_OUTPUT],
    b: ["sh_ntp_ass", NTP_OUTPUT.replace("GPS", "PPS")],
  });
  const narrow = { ...use, template: NTP_TEMPLATE.replace("\\S+", ".GPS.") };
  const question = script(
    call("list_unparsed"),
    call("read_samples", use),
    call("test_template", narrow),
    call("save_parser", narrow),
    call("save_parser", { ...use, template: NTP_TEMPLATE }),
    "Saved.",
  );
  const paused = await tenant.turn(question, { agent, ...withApproval("auto") });
  expect(resultsOf(paused)).toMatchObject([
    { row_count: 2 },
    { samples: 2, text: expect.stringContaining(".PPS.") },
    {
      samples_failing: 1,
      samples: [
        { device: "b", row_count: 0 },
        { device: "a", rows: [["192.0.2.1", "1"]], unmatched_count: 2 },
      ],
    },
    { status: "error", reason: expect.stringContaining("On b: The template finds no rows") },
  ]);
  expect(paused.__interrupt__[0].value.action_requests[0].description).toContain("192.0.2.2 | 16");
  expect((await tenant.ok("GET", "/parsers")).items[0].origin).toBe("builtin");

  await tenant.ok("POST", `/threads/${paused.thread}/runs/wait`, {
    assistant_id: agent,
    ...decide({ type: "approve" }),
  });
  const table = (await tenant.tableNames()).find((name) => name.includes("ntp"));
  expect(Object.keys(NTP_ROWS[0])).toEqual(
    (await tenant.ok("POST", "/sql", { sql: `SELECT * FROM ${table}` })).columns.slice(1, -2),
  );
  const count = async () =>
    (await tenant.ok("POST", "/sql", { sql: `SELECT count(*) FROM ${table}` })).rows[0][0];
  expect(await count()).toBe(4);

  const modelCalls = async () => (await tenant.audit({ event_type: "model_call" })).length;
  await expect.poll(modelCalls).toBe(6);
  await importNtp(tenant, { c: ["sh ntp assoc", NTP_OUTPUT] });
  expect([await count(), await modelCalls()]).toEqual([6, 6]);

  await tenant.ok("DELETE", "/parsers/saved:cisco_ios_show_ntp_associations");
  expect((await tenant.ok("GET", "/network/unparsed")).items).toMatchObject([
    { ...use, status: "no_parser" },
  ]);
});
