import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";
import { exported, imported, workbook } from "./support.ts";

const tenant = await newTenant({ sample_data: false });

const NAMES = ["名称", "Code", "Cost (¥)", "day"];
const SETTINGS = { seed: 2280, numRuns: 20 };

const letters = fc.string({ unit: fc.constantFrom(..."a汉é😀 ,;|\t\n\"'<&=\\_"), maxLength: 8 });
const table = fc.array(
  fc.tuple(
    fc.tuple(fc.constantFrom("x", "=x", "@x"), letters).map(([start, text]) => `${start}${text}x`),
    fc.nat(999).map((code) => `0${code}`),
    fc.option(fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100)),
    fc
      .date({ min: new Date("1970-01-01"), max: new Date("2099-01-01"), noInvalidDate: true })
      .map((date) => date.toISOString().slice(0, 10)),
  ),
  { minLength: 1, maxLength: 12 },
);

const spelling = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  newline: fc.constantFrom("\n", "\r\n"),
  quotes: fc.boolean(),
  above: fc.constantFrom("", "\ufeff", "Report\n\n", "# Made today\n"),
  locale: fc.constantFrom("en-US", "en-GB", "de-DE", "fr-FR", "zh-CN"),
});

test("a table in any spelling is the same table", async () => {
  const property = fc.asyncProperty(table, spelling, async (rows, { above, locale, ...style }) => {
    const spelled = rows.map(([text, code, cost, day]) => [
      text,
      code,
      cost?.toLocaleString(locale, { minimumFractionDigits: 2 }),
      new Date(day).toLocaleDateString(locale, { timeZone: "UTC" }),
    ]);
    const records = rows.map((row) => Object.fromEntries(NAMES.map((name, at) => [name, row[at]])));
    for (const file of [
      above + Papa.unparse([NAMES, ...spelled], style),
      JSON.stringify(records, null, 1),
      records.map((record) => JSON.stringify(record)).join(style.newline),
      await workbook({ Sheet: [NAMES, ...rows.map((row) => row.with(3, new Date(row[3])))] }),
    ]) {
      const date_order = locale === "en-US" ? "mdy" : "dmy";
      expect(await imported(tenant, file, { date_order })).toMatchObject({ names: NAMES, rows });
    }
  });
  await fc.assert(property, SETTINGS);
});

test("a table that is exported and imported again is the same table", async () => {
  const property = fc.asyncProperty(table, async (rows) => {
    const { columns } = await imported(tenant, JSON.stringify([NAMES, ...rows]));
    for (const format of ["csv", "xlsx", "json"]) {
      const { bytes } = await exported(tenant, "SELECT * FROM data.t", format);
      expect(await imported(tenant, bytes, { name: "again" })).toMatchObject({ columns, rows });
    }
  });
  await fc.assert(property, SETTINGS);
});
