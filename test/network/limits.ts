import { complain, filling, padded, range, trial } from "../limits/trial.ts";
import { NTP_OUTPUT, NTP_TEMPLATE } from "./parsers/support.ts";
import { importOutput, interfaces, version, zipOf } from "./support.ts";

const session = (host, command, output) => `${host}#${command}\n${output}${host}#\n`;

const ports = (bytes) => filling(bytes, (n) => interfaces().replace("0/1", `0/${padded(n)}`));

async function importAll(tenant, input, query) {
  const report = await importOutput(tenant, input, { platform: "cisco_ios", ...query });
  complain(/limit/.test(JSON.stringify(report)) && JSON.stringify(report));
}

function importParsers(tenant, count, template) {
  const rows = range(count, (n) => `t${n}.textfsm, .*, cisco_ios, show thing${n}`);
  const files = Object.fromEntries(range(count, (n) => [`t${n}.textfsm`, template]));
  return tenant.ok(
    "POST",
    "/parsers/imported",
    zipOf({ index: ["Template, Hostname, Platform, Command", ...rows].join("\n"), ...files }),
  );
}

async function importIndex(tenant, hostname) {
  const index = `Template, Hostname, Platform, Command\nt.textfsm, ${hostname}, cisco_ios, show ntp`;
  const { refused } = await tenant.ok(
    "POST",
    "/parsers/imported",
    zipOf({ index, "t.textfsm": NTP_TEMPLATE }),
  );
  complain(refused[0]?.reason);
}

async function captures(tenant, count) {
  for (const n of range(count))
    await importAll(tenant, session("R1", "show version", version("R1", `17.${n}`)));
  const { items } = await tenant.ok("GET", "/network/snapshots?limit=1000");
  complain(items.length < count && `kept ${items.length}`);
}

const templateOf = (chars) => `${NTP_TEMPLATE}${"  ^never\n".repeat((chars - NTP_TEMPLATE.length) / 9)}`;

/** A tree of devices, and then further links across it. */
async function analyse(tenant, devices, links, paths = 10) {
  const name = (n) => `site-switch-${n}`;
  const peerOf = (n) => (n < devices ? n >> 3 : (n * 7 + 1) % devices);
  const link = (n) => [name(n % devices), `Ethernet1/${n}`, name(peerOf(n)), `Ethernet2/${n}`].join();
  const header = "local_device,local_interface,remote_device,remote_interface";
  await tenant.ok("POST", "/tables?name=netops.topology_links", [header, ...range(links, link)].join("\n"));
  await tenant.ok("POST", "/tables?name=netops.devices", ["hostname", ...range(devices, name)].join("\n"));
  await tenant.ok("GET", "/topology/weak-points");
  await tenant.ok("GET", `/topology/paths?from=${name(9)}&to=${name(devices - 1)}&limit=${paths}`);
}

async function configChange(tenant, lines) {
  const config = (count) =>
    `hostname R1\n${range(count, (n) => `ip route 10.${n >> 8}.${n & 255}.0 255.255.255.0 Null0\n`).join("")}end\n`;
  for (const count of [0, lines])
    await importAll(tenant, session("R1", "show running-config", config(count)));
  complain(/More than [^"]*/.exec(JSON.stringify(await tenant.ok("GET", "/network/changes")))?.[0]);
}

export const TRIALS = [
  trial("templateChars", /50,?000/, (tenant, n) =>
    tenant.ok("POST", "/parsers/test", { template: templateOf(n), text: NTP_OUTPUT }),
  ),
  trial("indexFieldChars", /2,000 characters/, (tenant, n) => importIndex(tenant, "a".repeat(n))),
  trial("parsers", /3,000/, (tenant, n) => importParsers(tenant, n, NTP_TEMPLATE), { slow: true }),
  trial(
    "parserBytes",
    /8 MB/,
    (tenant, n) => importParsers(tenant, Math.floor(n / 40_100), templateOf(40_000)),
    { near: 0.88, slow: true },
  ),
  trial(
    "snapshotBytes",
    /12 MB/,
    (tenant, n) =>
      importAll(
        tenant,
        Object.fromEntries(
          range(n / 100_100, (at) => [`R${at}.log`, session(`R${at}`, "show interfaces", ports(100_000))]),
        ),
      ),
    { slow: true },
  ),
  trial(
    "snapshotOutputs",
    /5,000/,
    (tenant, n) =>
      importAll(tenant, range(n, (at) => session(`R${at}`, "show version", version(`R${at}`))).join("")),
    { slow: true },
  ),
  trial(
    "deviceOutputBytes",
    /4 MB/,
    (tenant, n) => importAll(tenant, session("R1", "show interfaces", ports(n))),
    { far: 2.5, slow: true },
  ),
  trial("capturesKept", /kept 100$/, captures, { far: 2, slow: true }),
  trial("configDiffLines", /More than 2,000 lines/, configChange, { slow: true }),
  trial("topologyDevices", /10,000 devices/, (tenant, n) => analyse(tenant, n, 10_000), { slow: true }),
  trial("topologyLinks", /30,000 links/, (tenant, n) => analyse(tenant, 10_000, n), { slow: true }),
  trial("topologyPaths", /10/, (tenant, n) => analyse(tenant, 20, 40, n)),
];

export const ELSEWHERE = {
  "test/network/parsers/parsing.test.ts": ["templateSteps", "templateStepsPerChar"],
  "the topology trials, which use it up": ["topologyWork"],
  "nothing of its own: the matcher that counts them also counts templateSteps": ["indexFieldSteps"],
};
