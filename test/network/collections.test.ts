import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { importOutput, importPath, interfaces, rowsOf, version } from "./support.ts";

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

/** Every hundredth device is upgraded to `release`. */
const part = (numbers, release) =>
  numbers.map((n) => `r${n}#show version\n${version(`r${n}`, n % 100 === 7 ? release : "17.1")}`).join("");

const changed = async (tenant, query = {}) => {
  const { parts, compared, changes } = await tenant.ok(
    "GET",
    `/network/changes?${new URLSearchParams(query)}`,
  );
  return {
    parts,
    compared,
    changes: changes.map(({ device, details }) => `${device} ${details[0].split("os_version ")[1]}`),
  };
};

test("what changed covers every part of the newest collection, and no older one", async () => {
  const tenant = await newTenant();
  const upload = async (numbers, release, collected_at) =>
    (await importOutput(tenant, part(numbers, release), collected_at && { collected_at })).snapshot.id;
  const monday = await upload(range(0, 150), "17.1", "2026-03-02T08:00:00Z");
  await upload(range(150, 300), "17.1", "2026-03-02T08:10:00Z");
  // In another order, hours apart, and with one device in both parts.
  await upload(range(107, 300), "17.2", "2026-03-03T08:00:00Z");
  const last = await upload(range(0, 108), "17.2", "2026-03-03T11:00:00Z");
  expect(await changed(tenant)).toEqual({
    parts: 2,
    compared: 300,
    changes: ["r107 17.1 → 17.2", "r207 17.1 → 17.2", "r7 17.1 → 17.2"],
  });
  expect(await changed(tenant, { snapshot: last })).toMatchObject({
    parts: 1,
    compared: 108,
    changes: ["r7 17.1 → 17.2"],
  });

  await upload([207], "17.3", "2026-03-04T08:00:00Z");
  expect(await changed(tenant)).toEqual({ parts: 1, compared: 1, changes: ["r207 17.2 → 17.3"] });
  expect(await changed(tenant, { since: monday })).toEqual({
    parts: 3,
    compared: 300,
    changes: ["r107 17.1 → 17.2", "r207 17.1 → 17.3", "r7 17.1 → 17.2"],
  });

  // With no dates, each part is compared with the one that it repeats.
  for (const release of ["17.4", "17.5"]) for (const n of [7, 107, 207]) await upload([n], release);
  const upgraded = (from, to) => ["r107", "r207", "r7"].map((name) => `${name} ${from} → ${to}`);
  expect(await changed(tenant)).toEqual({ parts: 3, compared: 3, changes: upgraded("17.4", "17.5") });

  // A device that is captured again hides neither the others' changes nor its own.
  await upload([7, 107, 207], "17.6");
  await upload([207], "17.6");
  expect(await changed(tenant)).toEqual({ parts: 2, compared: 3, changes: upgraded("17.5", "17.6") });
});

test("an output with a record that was not read still shows what changed in the others", async () => {
  const tenant = await newTenant();
  const second = interfaces().replace("0/1", "0/2");
  await importOutput(tenant, `r1#show interfaces\n${interfaces()}${second}r1#`, { platform: "ios" });
  await importOutput(
    tenant,
    `r1#show interfaces\n${interfaces("down")}${second.replace(" is up,", " has")}r1#`,
  );
  expect(await tenant.ok("GET", "/network/changes")).toMatchObject({
    changes: [
      {
        details: [
          expect.stringContaining("0/1: link_status up → down"),
          expect.stringContaining("0/1: protocol"),
        ],
      },
    ],
    not_compared: [{ reason: expect.stringContaining("Only the records that were read") }],
  });
});

test("output in another encoding is refused with the cause, and read once that is named", async () => {
  const tenant = await newTenant();
  const log = `r1#show interfaces\n${interfaces().replace("  MTU", "  Description: Zürich\n  MTU")}`;
  for (const [bytes, encoding, line] of [
    [Buffer.from(log, "latin1"), "windows-1252", 4],
    [Buffer.from(`\ufeff${log}`, "utf16le"), "utf-16le", 1],
    [Buffer.from(log.replace("ü", "u"), "utf16le"), "utf-16le", 1],
  ]) {
    const { body } = await tenant.request("POST", importPath({ platform: "ios" }), bytes);
    expect(body.message).toMatch(new RegExp(`not UTF-8 text \\(see line ${line}\\).*${encoding}`));
  }
  await tenant.ok(
    "POST",
    importPath({ platform: "ios", encoding: "windows-1252" }),
    Buffer.from(log, "latin1"),
  );
  expect(await rowsOf(tenant, "SELECT description FROM netops.interfaces WHERE source = 'import'")).toEqual([
    ["Zürich"],
  ]);
});
