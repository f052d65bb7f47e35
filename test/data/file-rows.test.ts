import { expect, test } from "vitest";
import { LIMITS } from "../../src/shared/limits.ts";
import { newTenant } from "../support/tenant.ts";

test("a file's rows go behind a handle, typed as an import types them, and no table is made", async () => {
  const tenant = await newTenant({ sample_data: false });
  const csv = "code;rack;due\n007;1;03/04/2027\n";
  expect((await tenant.request("POST", "/results", csv)).body.message).toContain("date_order=dmy");
  const { result_id } = await tenant.ok("POST", "/results?date_order=dmy", csv);
  expect(await tenant.ok("GET", `/results/${result_id}`)).toMatchObject({
    columns: ["code", "rack", "due"],
    items: [["007", 1, "2027-04-03"]],
    complete: true,
  });
  expect(await tenant.tableNames()).toEqual([]);
});

test("a file with more rows than a handle holds gives a cut handle", async () => {
  const tenant = await newTenant({ sample_data: false });
  const saved = await tenant.ok("POST", "/results", `id\n${"1\n".repeat(LIMITS.resultRows + 1)}`);
  expect(saved.stored_rows).toBe(LIMITS.resultRows);
  expect(await tenant.ok("GET", `/results/${saved.result_id}?limit=1`)).toMatchObject({ cut: true });
});
