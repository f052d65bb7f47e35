import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { collect, lists } from "./cabling.ts";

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
