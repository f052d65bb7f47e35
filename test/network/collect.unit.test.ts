import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { deviceOf } from "../../src/modules/network/cli/devices/device.ts";
import { packSnapshots } from "../../src/modules/network/cli/devices/snapshot.ts";

test("only a plain name or address is given to ssh", () => {
  const hostOf = (hostname, ip_address) => deviceOf({ hostname, ip_address, platform: "eos" }).host;
  for (const bad of ["-v", "a b", "a;b", "$(a)", "`a`", "a\nb", "a%h", "me@a", "ssh://a", "fe80::1%a", "a'b"])
    expect([bad, hostOf(bad), hostOf("sw1", bad)]).toEqual([bad, undefined, undefined]);
  expect([hostOf("核心 1", "2001:db8::1/64"), hostOf("sw1.east"), hostOf("../x", "10.0.0.1")]).toEqual([
    "2001:db8::1",
    "sw1.east",
    undefined,
  ]);
});

test("more output than one import takes is packed in parts, by device", () => {
  const outputs = new Map([
    ["show a", "x".repeat(3_500_000)],
    ["show b", "x".repeat(3_500_000)],
  ]);
  const zips = packSnapshots(["a", "b"].map((name) => ({ device: { name, platform: "p" }, outputs })));
  expect(zips.map((zip) => Object.keys(unzipSync(zip)))).toEqual(
    ["a", "b"].map((name) => ["platform", "show_a", "show_b"].map((file) => `devices/${name}/${file}.txt`)),
  );
});
