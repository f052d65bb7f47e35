import { expect, test } from "vitest";
import { failure, newOwner, newUser, writeFiles } from "../cli/support.ts";
import { addConnector } from "../support/connector.ts";
import { call, script } from "../support/scripted-model.ts";
import { findSshd, startDevicesOverSsh } from "../support/sshd.ts";
import { newMember, resultsOf } from "../support/tenant.ts";
import { outputOf } from "./parsers/outputs.ts";
import { interfaces, rowsOf, version } from "./support.ts";

const sshd = findSshd();

const edge = (name) => ({
  "show version": version(name),
  "show interfaces": interfaces("up", 7),
  "show interfaces Gi0/1": interfaces(),
  "show running-config": `hostname ${name}\r\nenable secret 0 hunter2-enable\r\n`,
});

const INVENTORY = `Hostname,IP Address,Platform,Site,source
EDGE1,127.0.0.2/8,IOS-XE,hq,
edge2,,cisco_ios,hq,
down,,cisco_ios,hq,
stranger,,cisco_ios,hq,
stuck,,cisco_ios,far,
made-up,,cisco_ios,hq,sample
-oProxyCommand=x,,cisco_ios,hq,
pdu,,apc,hq,
`;

test.runIf(sshd)("collect uploads one snapshot, and reports each device that it could not read", async () => {
  const lab = await startDevicesOverSsh(sshd, { "127.0.0.2": edge("EDGE1"), edge2: edge("edge2") });
  const user = await newOwner({ sample_data: false });
  const collect = (...args) => user.run(["collect", ...lab.flags, ...args]);
  expect(await collect()).toMatchObject(failure(1, "no table netops.devices"));
  await user.tenant.ok("POST", "/tables?name=netops.devices&filename=d.csv", INVENTORY);
  expect((await collect("--dry-run", "--name", "edge*")).stdout).toMatch(
    /EDGE1 +127.0.0.2 +cisco_ios +show version/,
  );
  expect(lab.asked()).toEqual([]);

  const { code, stdout, stderr } = await collect("--site", "HQ", "--json");
  const { imports, failures, skipped } = JSON.parse(stdout);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/\[\d\/4\] EDGE1: 6 of 6 commands/)]);
  expect(imports).toMatchObject([{ snapshot: { devices: 2, outputs: 12 }, secrets_removed: 2 }]);
  expect(failures).toMatchObject([
    { device: "down" },
    { device: "stranger", reason: expect.stringContaining("Host key verification failed") },
  ]);
  expect(skipped.map(({ device }) => device)).toEqual(["-oProxyCommand=x", "pdu"]);
  expect(await rowsOf(user.tenant, "SELECT device, crc_errors FROM netops.interfaces ORDER BY 1")).toEqual([
    ["EDGE1", 7],
    ["edge2", 7],
  ]);
  expect(await collect("--name", "stuck", "--timeout", "1")).toMatchObject(failure(1, "time limit"));

  writeFiles(user.home, {
    "mine.yaml": "\ufeffIOS:\r\n  - show  interfaces Gi0/1\r\n  - show ip route *\r\n",
    "bad.yaml": "ios: [reload]",
  });
  expect(await collect("--commands", "bad.yaml")).toMatchObject(failure(2, 'starts with "show"'));
  expect((await collect("--commands", "mine.yaml", "--name", "edge2")).code).toBe(0);
  expect(lab.asked().at(-1)).toBe("edge2: show interfaces Gi0/1");
  expect(
    await rowsOf(user.tenant, "SELECT command FROM netops.collections WHERE command LIKE '%/%'"),
  ).toEqual([["show interfaces gi0/1"]]);

  // A viewer may read the inventory but not upload, and what was collected is not lost.
  const { url, key } = await newMember(user.tenant, "viewer");
  const viewer = newUser({ SIGNALBOX_URL: url, SIGNALBOX_TOKEN: key, TMPDIR: user.home });
  const refused = await viewer.run(["collect", ...lab.flags, "--name", "edge2"]);
  expect((await user.paste(/^signalbox netops import .*/m.exec(refused.stderr)[0])).stdout).toContain(
    "from 1 device",
  );
});

test.runIf(sshd)("at a device's own prompt, collect answers its pager and takes no half output", async () => {
  const huawei = {
    greeting: "##########\nThe password needs to be changed. Change now? [Y/N]:",
    prompt: "<hw1>",
    "display interface": outputOf("huawei_vrp", "display interface"),
    "display bgp peer": "",
  };
  const lab = await startDevicesOverSsh(sshd, {
    hw1: huawei,
    hw2: { ...huawei, "display interface": "Vlanif1 current state : UP\nhang up" },
    hw3: { greeting: "Accept the terms? [yes/no]", prompt: "" },
    latin: {
      "show interfaces": Buffer.from(interfaces().replace("  MTU", "  Description: Zürich\n  MTU"), "latin1"),
    },
    "shell-1": { prompt: "r1>", enable: "Password:", "show interfaces": interfaces("up", 7) },
  });
  const { tenant, run, home } = await newOwner({ sample_data: false });
  const inventory = "hostname,platform\nhw1,Huawei\nhw2,VRP\nhw3,vrp\nshell-1,ios\nlatin,ios";
  await tenant.ok("POST", "/tables?name=netops.devices&filename=d.csv", inventory);
  writeFiles(home, { "c.yaml": "huawei: [display interface, display bgp peer]\nios: [show interfaces]" });
  const collect = async (...args) =>
    JSON.parse((await run(["collect", ...lab.flags, "--commands", "c.yaml", "--json", ...args])).stdout);

  expect(await collect("--name", "hw1,hw2,shell-1")).toMatchObject({
    imports: [{ parsed: 4, unparsed: [] }],
    failures: [{ device: "hw2", reason: expect.stringContaining("closed the connection before") }],
  });
  expect(
    (await rowsOf(tenant, "SELECT device, count(*), sum(crc_errors) FROM netops.interfaces GROUP BY 1")).map(
      String,
    ),
  ).toEqual(["hw1,4,4", "shell-1,1,7"]);
  expect(lab.asked().filter((line) => line === "shell-1: enable")).toHaveLength(1);
  expect((await collect("--name", "latin")).failures[0].reason).toContain("not UTF-8 text. Give --encoding");
  await collect("--name", "latin", "--encoding", "windows-1252");
  expect(await rowsOf(tenant, "SELECT description FROM netops.interfaces WHERE device = 'latin'")).toEqual([
    ["Zürich"],
  ]);
  expect((await collect("--name", "hw3", "--timeout", "6")).failures[0].reason).toContain(
    "waiting at: Accept the terms?",
  );
});

test.runIf(sshd)("run_show_command runs only what a connector lists, and shows no secret", async () => {
  const junos = {
    "show configuration snmp": "community hunter2-a {\n  authorization read-only;\n}\ncommunity hunter2-b;\n",
  };
  const lab = await startDevicesOverSsh(sshd, { "127.0.0.2": edge("EDGE1"), mx: junos });
  const { tenant, home } = await newOwner({ sample_data: false });
  const show = async (device, command, caller = tenant) =>
    resultsOf(await caller.turn(`/tool run_show_command ${JSON.stringify({ device, command })}`))[0];
  await addConnector(tenant, "web-only", ["--allow", tenant.url]);
  expect((await show("EDGE1", "show version")).reason).toContain("No connector allows show commands");

  writeFiles(home, {
    "devices.csv":
      "\ufeffHostname,IP_Address,Platform\r\nEDGE1,127.0.0.2,cisco_ios\r\n\r\nmx,,junos\r\ndown,,ios\r\n",
    "commands.yaml": "cisco_ios: [show running-config, show interfaces *]\njunos: [show configuration *]",
  });
  const lists = ["--devices", `${home}/devices.csv`, "--commands", `${home}/commands.yaml`];
  await addConnector(tenant, "office", [...lists, ...lab.flags]);

  const config = call("run_show_command", { device: "edge1", command: "Show  running-config" });
  const byNetops = await tenant.turn(script(config, "Done."), { agent: "netops" });
  const byCore = await tenant.turn(script(call("load_skill", { name: "live-devices" }), config, "Done."));
  for (const turn of [byNetops, byCore])
    expect(resultsOf(turn).at(-1)).toMatchObject({
      connector: "office",
      output: "hostname EDGE1\nenable secret 0 [redacted]\n",
    });
  expect(await tenant.audit({ run_id: byNetops.runId, event_type: "tool_call" })).toMatchObject([
    { payload: { tool: "run_show_command", args: { device: "edge1" }, status: "success" } },
  ]);
  expect((await show("EDGE1", "show interfaces Gi0/1")).output).toContain("line protocol is up");
  expect((await show("mx", "show configuration snmp")).output).toBe(
    junos["show configuration snmp"].replace(/hunter2-./g, "[redacted]"),
  );
  expect((await show("down", "show running-config")).reason).toContain("could not run it on down");

  const unlisted = [
    "show version",
    "show running-config | include secret",
    "show running-config\nreload",
    "show interfaces a;reload",
    "show interfaces a|b",
    "show interfaces >a",
  ];
  for (const command of unlisted)
    expect((await show("EDGE1", command)).reason).toContain("runs only these on EDGE1");
  expect((await show("127.0.0.2", "show running-config")).reason).toContain("They list: EDGE1, mx, down.");
  const { browser } = await newMember(tenant, "viewer");
  await expect(show("EDGE1", "show running-config", browser)).rejects.toThrow("403");
  expect(lab.asked()).toHaveLength(4);
});
