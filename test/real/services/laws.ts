// What must hold of every integration, against the real program.
import { isEqual, range } from "es-toolkit";
import { expect, test } from "vitest";
import { LONG, SEED } from "../../support/seed.ts";
import { newTenant, resultsOf } from "../../support/tenant.ts";

/** A tenant with the system registered as `svc`. Its writes are locked, but the service itself is writable. */
export async function tenantOf(registration) {
  const tenant = await newTenant({ private_network: true, sample_data: false });
  const service = await tenant.ok("POST", "/services", { name: "svc", readonly: false, ...registration });
  return { ...tenant, service };
}

/** Calls `execute_sql` if the arguments have `sql`, and otherwise `api_request`. */
export async function callService(tenant, args) {
  const tool = args.sql ? "execute_sql" : "api_request";
  const values = await tenant.turn(
    `/tool ${tool} ${JSON.stringify({ service: tenant.service.name, ...args })}`,
  );
  return resultsOf(values)[0] ?? { status: "waiting" };
}

/** Every row behind a result's handle, as objects. */
export async function rowsOf(tenant, { result_id }) {
  const rows = [];
  for (let cursor = "0"; cursor !== null; ) {
    const { columns, items, next } = await tenant.ok(
      "GET",
      `/results/${result_id}?limit=1000&cursor=${cursor}`,
    );
    rows.push(...items.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]]))));
    cursor = next;
  }
  return rows;
}

export function randomFrom(start) {
  let state = start >>> 0;
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { between, pick: (choices) => choices[between(0, choices.length - 1)] };
}

const READS = LONG ? 200 : 15;

/**
 * Adds the laws' tests to a file. `system()` is called once the program is up, and gives:
 * - `preset`, and `registration`, the body for `POST /services` with working credentials that could write
 * - `read(random)`: `{args, keyOf, expected}`. `expected` has the key of every row that the read asks for, known
 *   without Signalbox. `random` has `between(least, most)` and `pick(choices)`
 * - `writes`: the arguments of calls that would change something, by any method
 * - `state()`: all that those writes could change, read from the program itself
 */
export function holdsToTheLaws(system) {
  test("it is registered with a reference, and the probe proves the credentials", async () => {
    const { preset, registration } = await system();
    const tenant = await tenantOf(registration);
    expect(tenant.service).toMatchObject({ preset });
    expect(tenant.service.warning).toBeUndefined();
    expect(await tenant.ok("GET", "/services/svc/status")).toMatchObject({ state: "ok" });
    expect(await tenant.ok("GET", "/services/svc/reference")).not.toContain("no API description");

    const { auth } = registration;
    const secret = auth.secret.slice(0, -1) + (auth.secret.endsWith("0") ? "1" : "0");
    const wrong = await tenantOf({ ...registration, preset, auth: { ...auth, secret } });
    expect(await wrong.ok("GET", "/services/svc/status")).toMatchObject({ state: "unauthorized" });
  });

  test("a read that says complete has every row once, and one that is short of rows says cut", async () => {
    const { registration, read } = await system();
    const [tenant, random] = [await tenantOf(registration), randomFrom(SEED)];
    let completed = 0;
    for (const _ of range(READS)) {
      const { args, keyOf, expected } = await read(random);
      const result = await callService(tenant, args);
      const about = `${JSON.stringify(args)} gave ${JSON.stringify(result).slice(0, 500)}`;
      expect(result.status, about).toBe("success");
      const keys = (await rowsOf(tenant, result)).map((row) => keyOf(row));
      const isWhole = isEqual(keys.toSorted(), expected.toSorted());
      if (result.complete || args.page_size === -1)
        expect(keys.toSorted(), about).toEqual(expected.toSorted());
      if (args.page_size === -1) expect(result.complete, about).toBe(true);
      if (!isWhole)
        expect(result, about).toMatchObject({ cut: true, incomplete_because: expect.any(String) });
      if (result.complete) completed++;
    }
    expect(completed).toBeGreaterThan(0);
  }, 900_000);

  test("with writes locked, no request changes anything", async () => {
    const { registration, writes, state } = await system();
    const tenant = await tenantOf(registration);
    const before = await state();
    expect(writes.length).toBeGreaterThan(0);
    for (const args of writes)
      expect((await callService(tenant, args)).status, JSON.stringify(args)).toMatch(/^(blocked|error)$/);
    expect(await state()).toEqual(before);
  });
}
