import { expect, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { collect, lists, listsByCdp, ports, storedLinks } from "./cabling.ts";

const empty = () => newTenant({ sample_data: false });

const CABLED = [lists("@a", "1 @b 2"), lists("@b", "2 @a 1")];
const PARALLEL = [lists("@a", "1 @b 1", "2 @b 2"), lists("@b", "1 @a 1", "2 @a 2")];
const SHUT = "administratively down";

/** What is collected in each of three hours, and the links that follow. `@` keeps each case's devices apart. */
const CASES = {
  "a neighbour dies": [CABLED, [lists("@a"), ports("@a", { 1: "down" })], [], ["a 1 b 2 down port_down a"]],
  "a port is shut": [
    CABLED,
    [ports("@b", { 2: SHUT }), ports("@a", { 1: "down" })],
    [],
    ["a 1 b 2 down port_shut b"],
  ],
  "a port is down, and its neighbour not yet aged out": [
    [...CABLED, ports("@a", { 1: "down" })],
    [],
    [],
    ["a 1 b 2 down port_down a"],
  ],
  "a neighbour is gone from one listing": [CABLED, [lists("@b")], [], ["a 1 b 2 down neighbor_gone b"]],
  "a neighbour that was never collected is gone": [
    [lists("@a", "1 @b 2")],
    [lists("@a")],
    [],
    ["a 1 b 2 down neighbor_gone a"],
  ],
  "neither end lists the other": [
    CABLED,
    [lists("@a"), lists("@b"), ports("@a", { 1: "up" })],
    [],
    ["a 1 b 2 down neighbor_gone a"],
  ],
  "neither end lists the other, but both ports are up": [
    CABLED,
    [lists("@a"), lists("@b"), ports("@a", { 1: "up" }), ports("@b", { 2: "up" })],
    [],
    ["a 1 b 2 unconfirmed port_up_only a"],
  ],
  "a link is repaired, and only its ports are collected": [
    CABLED,
    [lists("@a"), lists("@b"), ports("@a", { 1: "down" }), ports("@b", { 2: "down" })],
    [ports("@a", { 1: "up" }), ports("@b", { 2: "up" })],
    ["a 1 b 2 unconfirmed port_up_only a"],
  ],
  "a neighbour is gone, but the port is up": [
    CABLED,
    [lists("@a"), ports("@a", { 1: "up" })],
    [],
    ["a 1 b 2 unconfirmed port_up_only a"],
  ],
  "the ends disagree": [
    CABLED,
    [lists("@a", "1 @b 2"), lists("@b")],
    [],
    ["a 1 b 2 unconfirmed ends_disagree b"],
  ],
  "the far port is up later": [
    CABLED,
    [ports("@a", { 1: "down" })],
    [ports("@b", { 2: "up" })],
    ["a 1 b 2 unconfirmed ends_disagree a"],
  ],
  "a link comes back, as the far end tells": [
    CABLED,
    [lists("@a"), ports("@a", { 1: "down" })],
    [lists("@b", "2 @a 1")],
    ["a 1 b 2 up"],
  ],
  "LLDP is sent one way": [[lists("@a", "1 @b 2"), lists("@b")], [], [], ["a 1 b 2 up"]],
  "LLDP is turned off": [
    [lists("@a", "1 @b 2")],
    ["@a#show lldp neighbors\n% LLDP is not enabled\n@a#\n"],
    [],
    ["a 1 b 2 unconfirmed not_read a"],
  ],
  "the next collection fails": [
    CABLED,
    ["@a#show lldp neighbors\n% Authorization failed.\n@a#\n"],
    [],
    ["a 1 b 2 unconfirmed not_read a"],
  ],
  "the next listing is only partly read": [
    [lists("@a", "1 @b 2")],
    [
      lists("@a", "3 @c 1").replace("\n\nTotal entries displayed: 1", "\n?\n\nTotal entries displayed: 2"),
      ports("@a", { 1: "up" }),
    ],
    [],
    ["a 1 b 2 unconfirmed not_read a", "a 3 c 1 up"],
  ],
  "CDP is turned off, and LLDP stays": [
    [...CABLED, listsByCdp("@a", "1 @b 2")],
    [listsByCdp("@a"), lists("@a", "1 @b 2")],
    [],
    ["a 1 b 2 up"],
  ],
  "only CDP sees it": [[listsByCdp("@a", "1 @b 2")], [lists("@a")], [], ["a 1 b 2 up"]],
  "a cable is moved to another port": [
    CABLED,
    [lists("@a", "3 @b 2"), ports("@a", { 1: "down", 3: "up" })],
    [],
    ["a 3 b 2 up"],
  ],
  "a cable is moved to another device": [CABLED, [lists("@c", "5 @b 2")], [], ["c 5 b 2 up"]],
  "one of two cables is down": [
    PARALLEL,
    [lists("@a", "2 @b 2"), ports("@a", { 1: "down", 2: "up" })],
    [],
    ["a 1 b 1 down port_down a", "a 2 b 2 up"],
  ],
  "a bundle's member is suspended": [
    PARALLEL,
    [ports("@a", { 1: "up", 2: "up" }).replace("protocol is up", "protocol is down (suspended)")],
    [],
    ["a 1 b 1 down port_down a", "a 2 b 2 up"],
  ],
  "a bundle is listed beside its member": [
    [lists("@a", "1 @b 1", "Po1 @b Po1"), lists("@b", "1 @a 1")],
    [],
    [],
    ["a 1 b 1 up"],
  ],
  "two members have one description": [
    [lists("@a", "1 @b to_core", "2 @b to_core")],
    [],
    [],
    ["a 1 b to core up", "a 2 b to core up"],
  ],
  "subinterfaces share a cable": [
    [listsByCdp("@a", "1 @b 1", "Gi1/0/1.10 @b Gi1/0/1.10")],
    [],
    [],
    ["a 1 b 1 up"],
  ],
  "three devices share a segment": [
    [lists("@a", "1 @b 1", "1 @c 1")],
    [lists("@b", "1 @a 1", "1 @c 1")],
    [],
    ["a 1 b 1 up", "a 1 c 1 up", "b 1 c 1 up"],
  ],
  "both ends report a loss, in two uploads": [
    [lists("@a", "1 @b 2"), lists("@b", "2 @a 1", "3 @c 1")],
    [lists("@b", "3 @c 1")],
    [lists("@a")],
    ["a 1 b 2 down neighbor_gone a", "b 3 c 1 up"],
  ],
  "a dead switch cannot vouch for its other links": [
    [lists("@a", "1 @b 2"), lists("@b", "2 @a 1", "3 @c 1")],
    [lists("@a")],
    [],
    ["a 1 b 2 down neighbor_gone a", "b 3 c 1 unconfirmed not_collected"],
  ],
};

test.for([{ order: [0, 1, 2] }, { order: [2, 1, 0] }])(
  "a link's state follows the newest evidence, when hours are imported as $order",
  async ({ order }) => {
    const tenant = await empty();
    const cases = Object.entries(CASES).map(([name, steps], at) => ({
      name,
      steps,
      prefix: `n${String(at).padStart(2, "0")}`,
    }));
    for (const hour of order)
      await collect(
        tenant,
        hour,
        cases.map(({ steps, prefix }) => steps[hour].join("").replaceAll("@", prefix)),
      );
    const links = await storedLinks(tenant);
    for (const { name, steps, prefix } of cases) {
      const own = links
        .filter((link) => link.startsWith(prefix))
        .map((link) => link.replace(/\bn\d\d([abc])\b/g, "$1"));
      expect.soft(own, name).toEqual(steps[3]);
    }
  },
);

test("a listing within minutes of a port that is down is left over, unless a port is up since", async () => {
  const tenant = await empty();
  const listing = (host) => lists(host, `1 ${host}2 1`);
  await collect(
    tenant,
    0,
    [..."abcde"].map((host) => ports(host, { 1: host === "b" ? SHUT : "down" })),
  );
  await collect(
    tenant,
    0.05,
    [..."acd"].map(listing),
    lists("b2", "1 b 1"),
    ports("c", { 1: "up" }),
    ports("d2", { 1: "up" }),
  );
  await collect(tenant, 0.2, listing("e"));
  expect(await storedLinks(tenant)).toEqual([
    "a 1 a2 1 down port_down a",
    "b2 1 b 1 down port_shut b",
    "c 1 c2 1 up",
    "d 1 d2 1 up",
    "e 1 e2 1 up",
  ]);
  expect((await tenant.ok("GET", "/topology/paths?from=a&to=a2")).paths).toEqual([]);
});

test("the side of an outage that was heard from is the network, though the dead side is larger", async () => {
  const { tenant, run } = await newOwner({ sample_data: false });
  const access = [1, 2, 3, 4].map((port) => `${port + 1} acc${port} 1`);
  await collect(tenant, 0, lists("core", "1 dist 1", "2 x 1"), lists("dist", "1 core 1", ...access));
  await collect(tenant, 0.1, lists("acc1", "1 dist 2", "2 ap1 eth0", "3 ap2 eth0"));
  await collect(tenant, 3, lists("core", "2 x 1"), ports("core", { 1: "down", 2: "up" }));
  const dead = ["acc1", "acc2", "acc3", "acc4", "ap1", "ap2", "dist"];
  expect(await tenant.ok("POST", "/topology/impact", { devices: ["x"] })).toMatchObject({
    cut_off: [],
    already_cut_off: dead,
    already_cut_off_from: { devices: ["core", "x"] },
  });
  expect((await tenant.ok("GET", "/topology/weak-points")).islands).toEqual([dead]);
  const { stdout, stderr } = await run(["topology", "impact", "core"]);
  expect(stdout).toBe("x\n");
  expect(stderr).toMatch(
    /1 device cut off from every other device.*Already cut off from core and 1 other device/s,
  );

  // Once the other side answers too, its size counts, whichever was collected last.
  await collect(tenant, 2.9, lists("dist", ...access));
  expect((await tenant.ok("GET", "/topology/weak-points")).islands).toEqual([["core", "x"]]);
});

test("what a collection leaves out is unconfirmed, and a cable that is long gone is forgotten", async () => {
  const tenant = await empty();
  await collect(tenant, 0, lists("a", "1 b 1", "2 ap1 eth0"), lists("b", "1 a 1"), lists("x", "1 y 1"));
  const again = [lists("a", "1 b 1"), lists("b", "1 a 1")];
  const { snapshot } = await collect(tenant, 24, again);
  const left = "x 1 y 1 unconfirmed not_collected";
  expect(await storedLinks(tenant)).toEqual(["a 1 b 1 up", "a 2 ap1 eth0 down neighbor_gone a", left]);
  const { checks } = await tenant.ok("GET", "/health-profiles/inventory-gaps/report");
  expect(checks[0].rows.map(([neighbor]) => neighbor)).toEqual(["y"]);
  const later = await collect(tenant, 24 * 32, again);
  expect(await storedLinks(tenant)).toEqual(["a 1 b 1 up", left]);
  for (const { id } of [snapshot, later.snapshot]) await tenant.ok("DELETE", `/network/snapshots/${id}`);
  expect(await storedLinks(tenant)).toEqual(["a 1 b 1 up", "a 2 ap1 eth0 up", "x 1 y 1 up"]);
});

test("in an outage, the API, the CLI and the tools use no link that is down, and name those that are unconfirmed", async () => {
  const { tenant, run } = await newOwner();
  await collect(
    tenant,
    0,
    lists("a", "1 b 1", "2 c 1", "3 leaf 1"),
    lists("b", "1 a 1", "2 c 2"),
    lists("c", "1 a 2", "2 b 2"),
  );
  await collect(tenant, 1, lists("a", "2 c 1"), ports("a", { 1: "down", 2: "up", 3: SHUT }));
  const [paths, blocked, neighbors, impact, weak, turn] = await Promise.all([
    run(["topology", "paths", "a", "b"]),
    run(["topology", "paths", "c", "leaf"]),
    run(["topology", "neighbors", "a"]),
    run(["topology", "impact", "c", "--from", "a"]),
    tenant.ok("GET", "/topology/weak-points"),
    tenant.turn(script(call("find_paths", { from: "a", to: "b" }), "ok"), { agent: "topology" }),
  ]);
  expect(paths.stdout.match(/^\S.*/gm)).toEqual(["a → c → b (2 hops, unconfirmed)"]);
  expect(paths.stdout).toContain(
    "(unconfirmed: no recent output from either end confirms it; last seen 2026-01-05 00:00 UTC)",
  );
  expect(blocked.stdout).toMatch(
    /^They are not connected.\n {2}a \S+3 – leaf \S+ \(down: the port on a is shut/,
  );
  expect(neighbors.stdout).toMatch(/\/1 +b +\S+ +down: the port on a is down/);
  expect(impact.stdout).toBe("b\n");
  expect(impact.stderr).toMatch(
    /1 device cut off from a\..*Already cut off from a by links that are down: leaf\./s,
  );
  expect(weak).toMatchObject({
    devices: [{ device: "c" }],
    islands: [["leaf"]],
    links_down: 2,
    links_unconfirmed: 1,
  });
  expect(resultsOf(turn)[0]).toMatchObject({
    note: expect.stringContaining("Down, and not used: 2 links"),
    paths: [{ devices: ["a", "c", "b"], state: "unconfirmed" }],
  });
});

test("a link that the team wrote gives way to what devices report", async () => {
  const tenant = await empty();
  const rows = [
    "local_device,local_interface,remote_device,remote_interface",
    "B,Gi1/0/2,A,Gi1/0/1",
    "a,,b,",
    "a,Gi1/0/7,fw,wan",
    "a,Gi1/0/8,fw,lan",
  ];
  await tenant.ok("POST", "/tables?name=netops.topology_links&filename=links.csv", rows.join("\n"));
  await collect(tenant, 0, lists("a", "1 b 2"), ports("a", { 1: "down", 7: SHUT }));
  const { links } = await tenant.ok("GET", "/topology");
  expect(links.map(({ peer, state, reason }) => `${peer} ${state} ${reason}`)).toEqual([
    "b down port_down",
    "fw down port_shut",
    "fw unconfirmed not_observed",
  ]);
});
