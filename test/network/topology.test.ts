import { range } from "es-toolkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCutOff, findWeakPoints } from "../../src/modules/network/sandbox/topology/failures.ts";
import { findPaths } from "../../src/modules/network/sandbox/topology/paths.ts";
import { newOwner } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { collect, lists } from "./cabling.ts";

const NAMES = [..."abcdefg"];

const networks = fc
  .array(
    fc.tuple(
      fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 }),
      fc.constantFrom("up", "up", "down", "unconfirmed"),
    ),
    { maxLength: 12, size: "max" },
  )
  .map((cables) => ({
    devices: NAMES,
    links: cables.map(([[device, peer], state], at) => ({
      device,
      peer,
      interface: `e${at}`,
      peer_interface: `e${at}`,
      state,
    })),
  }));

/** Every loop-free walk from a device, the slow and obvious way. */
const walks = (links, walk) => [
  walk,
  ...links.flatMap(({ device, peer }) => {
    const next = device === walk.at(-1) ? peer : peer === walk.at(-1) && device;
    return next && !walk.includes(next) ? walks(links, [...walk, next]) : [];
  }),
];
const reach = (links, from) => new Set(walks(links, [from]).flat());

const working = (links) => links.filter(({ state }) => state !== "down");
const confirmed = (links) => links.filter(({ state }) => state === "up");
const without = (links, ...names) =>
  links.filter(({ device, peer }) => !names.includes(device) && !names.includes(peer));
const lost = (before, after, from, ...failed) =>
  NAMES.filter(
    (name) => !failed.includes(name) && reach(before, from).has(name) && !reach(after, from).has(name),
  );

const holds = (check) => fc.assert(fc.property(networks, check), { seed: 1, numRuns: 150 });

test("paths agree with trying every walk over the links that are not down", () =>
  holds((network) => {
    const { links } = network;
    const lengthsOver = (some) =>
      walks(some, ["a"])
        .flatMap((walk) => (walk.at(-1) === "b" ? walk.length : []))
        .sort();
    const lengths = lengthsOver(working(links));
    const { paths, complete, blocked_by } = findPaths(network, { from: "a", to: "b", limit: 4 });
    expect(paths.map(({ devices }) => devices.length)).toEqual(lengths.slice(0, 4));
    expect(complete).toBe(lengths.length <= 4);
    for (const path of paths) {
      expect(working(path.links).map(({ peer }) => peer)).toEqual(path.devices.slice(1));
      expect(path.state).toBe(confirmed(path.links).length === path.links.length ? "up" : "unconfirmed");
    }
    if (paths[0]) expect(paths[0].state === "up").toBe(lengthsOver(confirmed(links))[0] === lengths[0]);
    expect(working(blocked_by)).toEqual([]);
    expect(reach([...working(links), ...blocked_by], "a").has("b")).toBe(reach(links, "a").has("b"));
  }));

test("failures and weak points agree with trying every walk, and blame nothing on what was already down", () =>
  holds((network) => {
    const links = working(network.links);
    const left = without(working(network.links.slice(1)), "b", "c");
    const already = lost(network.links, links, "a", "b", "c");
    const fromA = { kind: "device", devices: ["a"], count: 1 };
    expect(findCutOff(network, { devices: ["b", "c"], links: [0], from: "a" })).toEqual({
      cut_off: lost(links, left, "a", "b", "c"),
      cut_off_from: fromA,
      already_cut_off: already,
      already_cut_off_from: already.length > 0 ? fromA : null,
      unconfirmed: lost(left, confirmed(left), "a"),
    });

    const weak = findWeakPoints(network);
    const points = NAMES.flatMap((device) => {
      const others = [...reach(links, device)].filter((name) => name !== device).sort();
      const pieces = [
        ...new Set(others.map((name) => [...reach(without(links, device), name)].sort().join(""))),
      ];
      const [largest, next] = pieces.sort((a, b) => b.length - a.length);
      const main = largest?.length > others.length / 2 ? largest : "";
      return next
        ? {
            device,
            cut_off: others.filter((name) => !main.includes(name)),
            cut_off_from: { count: main.length },
          }
        : [];
    });
    expect(weak.devices.toSorted((a, b) => a.device.localeCompare(b.device))).toMatchObject(points);
    const bridges = links.flatMap((link, at) => {
      const sides = [link.device, link.peer].map((end) => reach(links.toSpliced(at, 1), end));
      return sides[0].has(link.peer) ? [] : `${link.interface} ${Math.min(...sides.map(({ size }) => size))}`;
    });
    expect(weak.links.map((link) => `${link.interface} ${link.cut_off_count}`).sort()).toEqual(
      bridges.sort(),
    );
  }));

test("a hub's failure cuts off all of its leaves, and the answer says from what", async () => {
  const tenant = await newTenant({ sample_data: false });
  const leaves = range(1, 17).map((port) => `${port} leaf${port} 1`);
  const failHub = () => tenant.ok("POST", "/topology/impact", { devices: ["hub"] });
  await collect(tenant, 0, lists("hub", ...leaves));
  expect(await failHub()).toMatchObject({ cut_off: { length: 16 }, cut_off_from: { kind: "each_other" } });
  expect((await tenant.ok("GET", "/topology/weak-points")).devices).toMatchObject([{ cut_off_count: 16 }]);

  await collect(tenant, 0.5, lists("leaf3", "1 hub 3", "2 phone 1"));
  expect(await failHub()).toMatchObject({ cut_off: { length: 17 }, cut_off_from: { kind: "each_other" } });
  expect((await tenant.ok("GET", "/topology/weak-points")).devices).toMatchObject([
    { device: "hub", cut_off_count: 17 },
    { device: "leaf3", cut_off: ["phone"] },
  ]);

  // The uplink leads to a second hub, with fewer leaves than this one.
  await collect(
    tenant,
    1,
    lists("hub", ...leaves.slice(1), "48 core 1"),
    lists("core", "1 hub 48", "2 edge 1", ...range(1, 9).map((port) => `${port + 2} host${port} 1`)),
  );
  expect(await failHub()).toMatchObject({
    cut_off: { length: 16 },
    cut_off_from: { kind: "largest_part", devices: ["core", "edge", "host1"], count: 10 },
    already_cut_off: ["leaf1"],
  });

  await collect(
    tenant,
    2,
    lists("core", "2 edge 1", ...range(1, 17).map((port) => `${port + 2} host${port} 1`)),
  );
  expect(await failHub()).toMatchObject({ cut_off: [], already_cut_off: { length: 17 } });
});

test("the sample lab's topology, from the command line", async () => {
  const { run } = await newOwner();
  const [paths, weak, impact, unknown] = await Promise.all([
    run(["topology", "paths", "r1", "sw2", "-n", "2"]),
    run(["topology", "weak-points"]),
    run(["topology", "impact", "R2", "R3:gi0/0/1", "--from", "R1"]),
    run(["topology", "neighbours", "SW"]),
  ]);
  expect(paths.stdout.match(/^\S.*/gm).sort()).toEqual([
    "R1 → R2 → R4 → SW2 (3 hops)",
    "R1 → R3 → R4 → SW2 (3 hops)",
  ]);
  expect(paths.stderr).toContain("There are more paths");
  expect(weak.stdout).toMatch(/^R4 +1 +SW2 +R1 and 3 other devices$/m);
  expect(impact.stdout).toBe("R4\nSW2\n");
  expect(unknown.stderr).toContain("Did you mean: SW1, SW2?");
});

test("a result's picture goes on the board as it is", async () => {
  const tenant = await newTenant();
  const asked = await tenant.turn(script(call("simulate_failure", { devices: ["R4"] }), "ok"), {
    agent: "topology",
  });
  const [{ cut_off, widget }] = resultsOf(asked);
  expect([cut_off, widget.config.highlight]).toEqual([["SW2"], ["R4", "SW2"]]);
  const drawn = await tenant.turn(script(call("create_widget", widget), "ok"), {
    agent: "topology",
    thread: asked.thread,
  });
  const { board } = await tenant.ok("GET", `/boards/${resultsOf(drawn).at(-1).board_id}`);
  expect(board.nodes).toMatchObject([widget]);
});

test("links that a person imported count once, whatever their case and direction", async () => {
  const tenant = await newTenant({ sample_data: false });
  expect((await tenant.request("GET", "/topology")).body.message).toContain("No links are known yet");
  const csv = "local_device,local_interface,remote_device,remote_interface\nA,e1,B,e2\nb,E2,a,e1\nB,e3,,\n";
  await tenant.ok("POST", "/tables?name=netops.topology_links&filename=links.csv", csv);
  expect(await tenant.ok("GET", "/topology/weak-points")).toMatchObject({
    devices: [],
    links: [{ device: "A", peer: "B", cut_off: ["B"] }],
  });
});
