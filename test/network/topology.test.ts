import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCutOff, findPaths, findWeakPoints } from "../../src/sandbox/topology/analyse.ts";
import { newOwner } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";

const NAMES = [..."abcdefg"];

const networks = fc
  .array(fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 }), { maxLength: 10 })
  .map((pairs) => ({
    devices: NAMES,
    links: pairs.map(([device, peer], at) => ({
      device,
      peer,
      interface: `e${at}`,
      peer_interface: `e${at}`,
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

test("paths, outages and weak points agree with trying every walk, parallel links included", () => {
  const property = fc.property(networks, (network) => {
    const { links } = network;
    const lengths = walks(links, ["a"]).flatMap((walk) => (walk.at(-1) === "b" ? walk.length : []));
    const { paths, complete } = findPaths(network, { from: "a", to: "b", limit: 4 });
    expect(paths.map(({ devices }) => devices.length)).toEqual(lengths.sort().slice(0, 4));
    expect(complete).toBe(lengths.length <= 4);
    for (const path of paths) expect(path.links.map(({ peer }) => peer)).toEqual(path.devices.slice(1));

    const without = (name) => links.filter(({ device, peer }) => device !== name && peer !== name);
    const lostWithout = (name, from) =>
      [...reach(links, from)].filter((other) => other !== name && !reach(without(name), from).has(other));
    expect(findCutOff(network, { devices: ["b"], links: [], from: "a" })).toEqual(
      lostWithout("b", "a").sort(),
    );

    const weak = findWeakPoints(network);
    expect(weak.devices.map(({ device }) => device).sort()).toEqual(
      NAMES.filter((name) => NAMES.some((from) => from !== name && lostWithout(name, from).length > 0)),
    );
    expect(weak.links.map((link) => link.interface).sort()).toEqual(
      links
        .filter((link, at) => !reach(links.toSpliced(at, 1), link.device).has(link.peer))
        .map((link) => link.interface),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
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
  expect(weak.stdout).toMatch(/^R4 +1 +SW2$/m);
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
