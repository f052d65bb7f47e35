import { expect, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { newTenant } from "../support/tenant.ts";
import { collect, lists, listsByCdp, ports, storedLinks } from "./cabling.ts";
import { version } from "./support.ts";

const empty = () => newTenant({ sample_data: false });

const known = (host) => `${host}#show version\n${version(host)}${host}#\n`;

test("two switches whose names are cut alike are told apart by their own listings, in an outage too", async () => {
  const tenant = await empty();
  const [one, two] = ["amsterdam-dc1-distribution-01", "amsterdam-dc1-distribution-02"];
  await collect(
    tenant,
    0,
    lists("acc1", `1 ${one} 1`, `2 ${two} 1`),
    lists(one, "1 acc1 1", "48 core1 1"),
    lists(two, "1 acc1 2", "48 core1 2"),
    lists("core1", `1 ${one} 48`, `2 ${two} 48`),
  );
  const { devices, links } = await tenant.ok("GET", "/topology");
  expect([devices, links.length]).toEqual([["acc1", one, two, "core1"], 4]);
  const cutOffBy = async (...failed) =>
    (await tenant.ok("POST", "/topology/impact", { devices: failed, from: "core1" })).cut_off;
  expect([await cutOffBy(one, two), await cutOffBy(two)]).toEqual([["acc1"], []]);

  await collect(tenant, 1, lists("acc1", `2 ${two} 1`), lists("core1", `2 ${two} 48`));
  expect(await cutOffBy(two)).toEqual(["acc1"]);
  expect(await tenant.ok("GET", "/topology")).toMatchObject({ devices, links_down: 2, links_to_unknown: 0 });
});

/** Older releases cut CDP's names at 16 characters. */
const cdpBrief = (host, ...names) =>
  `${host}#show cdp neighbors\nDevice ID        Local Intrfce     Holdtme    Capability  Platform  Port ID\n${names
    .map(
      (name, at) =>
        `${name.slice(0, 16).padEnd(17)}Gig 1/0/${at + 1}         150        R S I     WS-C3750  Gig 1/0/${at + 5}\n`,
    )
    .join("")}${host}#\n`;

const D1 = "@-frankfurt-distribution-1";
const D2 = "@-frankfurt-distribution-2";
const UNKNOWN = "unknown (@-frankfurt-distribu…) on";
const GUESS = "unconfirmed name_cut @a";

/** A log, and the links that follow from it. `@` keeps each case's devices apart. */
const CASES = {
  "the only known device that fits": [[lists("@a", `1 ${D1} 5`), known(D1)], [`@a 1 ${D1} 5 ${GUESS}`]],
  "one fits, and nothing says which of two cables it has": [
    [lists("@a", `1 ${D1} 5`, `2 ${D2} 6`), known(D1)],
    [`@a 1 ${D1} 5 ${GUESS}`, `@a 2 ${D1} 6 ${GUESS}`],
  ],
  "one fits, and one port is down there and another missing": [
    [lists("@a", `1 ${D1} 5`, `2 ${D2} 6`, `3 ${D2} 7`), ports(D1, { 5: "up", 6: "down" })],
    [`@a 1 ${D1} 5 ${GUESS}`, `@a 2 ${UNKNOWN} @a 2 6`, `@a 3 ${UNKNOWN} @a 3 7`],
  ],
  "a known name just fills the column": [
    [lists("@a", "1 @-frankfurt-switch-1 5"), known("@-frankfurt-switch-1")],
    ["@a 1 @-frankfurt-switch-1 5"],
  ],
  "no known device fits": [
    [lists("@a", `1 ${D1} 5`, `2 ${D2} 6`)],
    [`@a 1 ${UNKNOWN} @a 1 5`, `@a 2 ${UNKNOWN} @a 2 6`],
  ],
  "two fit, and neither was asked": [
    [lists("@a", `1 ${D1} 5`), known(D1), known(D2)],
    [`@a 1 ${UNKNOWN} @a 1 5`],
  ],
  "one fits, and has only one of the cables": [
    [lists("@a", `1 ${D1} 5`, `2 ${D2} 5`), lists(D1, "5 @a 1")],
    [`${D1} 5 @a 1`, `@a 2 ${UNKNOWN} @a 2 5`],
  ],
  "one fits, and cannot have both cables in one port": [
    [lists("@a", `1 ${D1} 5`, `2 ${D2} 5`), known(D1)],
    [`@a 1 ${UNKNOWN} @a 1 5`, `@a 2 ${UNKNOWN} @a 2 5`],
  ],
  "the other that fits does not have the cable": [
    [lists("@a", `2 ${D2} 5`), lists(D1), known(D2)],
    [`@a 2 ${D2} 5 ${GUESS}`],
  ],
  "CDP has the whole name": [
    [
      lists("@a", `1 ${D1} 5`, `2 ${D2} 5`),
      listsByCdp("@a", `1 ${D1}.example.net 5`, `2 ${D2}.example.net 5`),
    ],
    [`@a 1 ${D1}.example.net 5`, `@a 2 ${D2}.example.net 5`],
  ],
  "both ends are cut": [
    [
      lists("@-frankfurt-access-switch-1", `1 ${D1} 5`),
      lists("@-frankfurt-access-switch-2", `1 ${D2} 6`),
      lists(D1, "5 @-frankfurt-access-switch-1 1"),
      lists(D2, "6 @-frankfurt-access-switch-2 1"),
    ],
    [`@-frankfurt-access-switch-1 1 ${D1} 5`, `@-frankfurt-access-switch-2 1 ${D2} 6`],
  ],
  "the cut name is another device's whole name": [
    [
      lists("@a", "1 @-frankfurt-switch-1 5", "2 @-frankfurt-switch-12 5"),
      lists("@-frankfurt-switch-1", "5 @a 1"),
      lists("@-frankfurt-switch-12", "5 @a 2"),
    ],
    ["@-frankfurt-switch-1 5 @a 1", "@-frankfurt-switch-12 5 @a 2"],
  ],
  "a whole name begins another": [
    [lists("@a", "1 @-berlin-switch-1 5"), lists("@-berlin-switch-12")],
    ["@a 1 @-berlin-switch-1 5"],
  ],
  "cut in the domain": [
    [
      lists("@a", "1 @core.corp.example.net 5", "2 @edge.corp.example.net 5", "3 @fw.corp.example.company 5"),
      known("@core"),
      known("@edge.corp.example.net"),
    ],
    ["@a 1 @core 5", "@a 2 @edge.corp.example.net 5", "@a 3 @fw.corp.example.com… 5"],
  ],
  "cut in the domain that tells two apart": [
    [
      lists("@a", "1 @sw.datacentre-site-east.net 5", "2 @sw.datacentre-site-west.net 5"),
      lists("@sw.datacentre-site-east.net", "5 @a 1"),
      lists("@sw.datacentre-site-west.net", "5 @a 2"),
    ],
    ["@a 1 @sw.datacentre-site-east.net 5", "@a 2 @sw.datacentre-site-west.net 5"],
  ],
  "cut at another width": [
    [cdpBrief("@a", D1, D2), known(D1), listsByCdp(D2, "6 @a 2")],
    [`${D2} 6 @a 2`, `@a 1 ${D1} 5 ${GUESS}`],
  ],
  "run into CDP's next column": [
    [cdpBrief("@a", D1).replace(" Gig", "rGig"), known(D1)],
    [`@a 1 ${D1} 5 ${GUESS}`],
  ],
  "run into a wider column": [
    [lists("@a", `Eth1/1 ${D1} 5`).replace("Eth1/1", "tEth1/1"), known(D1)],
    [`@a Ethernet1/1 ${D1} 5 ${GUESS}`],
  ],
  "cut with dots": [[lists("@a", "1 @-frankfurt-dis... 5"), known(D1)], [`@a 1 ${D1} 5 ${GUESS}`]],
  "a device sends only its MAC address": [
    [lists("@a", "1 0200.0000.0a01 5"), lists("@b", "5 @a 1")],
    ["@a 1 @b 5"],
  ],
  "the one known device in a cut domain lacks the cable": [
    [lists("@a", "1 @sw.datacentre-site-west.net 5"), lists("@sw.datacentre-site-east.net")],
    ["@a 1 unknown (@sw.datacentre-site-…) on @a 1 5"],
  ],
  "phones with one name": [
    [lists("@a", "1 @phone eth0", "2 @phone eth0")],
    ["@a 1 @phone on @a 1 eth0", "@a 2 @phone on @a 2 eth0"],
  ],
};

test("a cut name is a known device on evidence, and is otherwise marked as unknown", async () => {
  const tenant = await empty();
  const cases = Object.entries(CASES).map(([name, [logs, links]], at) => {
    const own = (text) => text.replaceAll("@", String.fromCharCode(97 + at));
    return {
      name,
      prefix: own("@"),
      log: own(logs.join("")),
      expected: links.map((link) => own(link.endsWith(GUESS) ? link : `${link} up`)),
    };
  });
  await collect(
    tenant,
    0,
    cases.map(({ log }) => log),
  );
  const links = await storedLinks(tenant);
  for (const { name, prefix, expected } of cases)
    expect
      .soft(
        links.filter((link) => link.startsWith(prefix)),
        name,
      )
      .toEqual(expected);
  expect(await tenant.ok("GET", "/topology")).toMatchObject({ links_to_unknown: 9 });
});

test("where only a name that may be cut joins two devices, the answer says so", async () => {
  const { tenant, run } = await newOwner({ sample_data: false });
  const [core, edge] = ["ams-dc1-core-sw-0001", "ams-dc1-edge-sw-0001"];
  await collect(
    tenant,
    0,
    lists("s1", `1 ${core} 1`),
    lists("s2", `1 ${core} 2`, `2 ${edge} 1`),
    lists("s3", `1 ${edge} 2`),
    lists("s4", "1 s5 1"),
  );
  const pathsTo = (to) => tenant.ok("GET", `/topology/paths?from=s1&to=${to}`);
  expect((await run(["topology", "paths", "s1", "s2"])).stdout).toContain(
    `No path is known. They may be joined through ${core},`,
  );
  expect(await pathsTo("s3")).toMatchObject({ paths: [], may_join_through: [core, edge] });
  expect(await pathsTo("s4")).toMatchObject({ paths: [], may_join_through: [] });

  await collect(tenant, 0.01, listsByCdp("s1", `1 ${core} 1`));
  expect((await pathsTo("s2")).paths).toMatchObject([{ devices: ["s1", core, "s2"], state: "up" }]);
});
