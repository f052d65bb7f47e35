import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findCutOff, findWeakPoints } from "../../src/modules/network/sandbox/topology/failures.ts";
import { findPaths } from "../../src/modules/network/sandbox/topology/paths.ts";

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
