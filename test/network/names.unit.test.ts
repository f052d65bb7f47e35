import { expect, test } from "vitest";
import { hostnames, normaliseInterface } from "../../src/modules/network/contract/network-names.ts";

test("a port and a device each get one spelling", () => {
  const ports = {
    "Gig 1/0/1": "GigabitEthernet1/0/1",
    "te1/1.20": "TenGigabitEthernet1/1.20",
    Tw1: "TwoGigabitEthernet1",
    Twe1: "TwentyFiveGigE1",
    "Eth1/1": "Ethernet1/1",
    Po10: "Port-channel10",
    "et-0/0/1": "et-0/0/1",
    "lo0.0": "lo0.0",
    mgmt0: "mgmt0",
    port1: "port1",
    "Port 1": "Port 1",
  };
  expect(Object.keys(ports).map(normaliseInterface)).toEqual(Object.values(ports));

  const { find } = hostnames(["Core1", "sw.east", "sw.west", "fw.east", "10"]);
  const written = ["CORE1.corp.example", "core1(FDO1)", "SW.west", "fw", "sw", "fw.west", "10.0.0.1"];
  expect(written.map(find)).toEqual([
    "Core1",
    "Core1",
    "sw.west",
    "fw.east",
    undefined,
    undefined,
    undefined,
  ]);
});
