import { describe, expect, test } from "vitest";
import { DATA_LIMITS } from "../../src/modules/data/contract/limits.ts";
import { newTenant } from "../support/tenant.ts";
import { imported, rowsOf, send, sheetOf, workbook } from "./support.ts";

const tenant = await newTenant({ sample_data: false });

const CLEAN = "host,added,cost\nR1,2026-01-15,1234.5\nR2,2026-03-04,-2\n";
const ROWS = [
  ["R1", "2026-01-15", 1234.5],
  ["R2", "2026-03-04", -2],
];
const RECORDS = ROWS.map(([host, added, cost]) => ({ host, added, cost }));

test.each([
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["blank rows", `\n${CLEAN.replace("\nR2", "\n,,\n  \nR2")}\n\n`],
  ["semicolons and decimal commas", "host;added;cost\nR1;15.01.2026;1.234,5\nR2;04.03.2026;-2,0"],
  ["tabs and month names", "host\tadded\tcost\nR1\tJan 15, 2026\t$1,234.50\nR2\t4-Mar-26\t($2.00)"],
  ["spaces before quotes", 'host, added, cost\nR1, "Jan 15, 2026", 1234.5\nR2, 2026年3月4日, −2'],
  ["a title", `Devices,,\n,,\n${CLEAN}`, "above the header on line 3"],
  ["export details", `sep=,\n# Made today\nSource,NetBox\n${CLEAN}`, "Skipped 3 lines"],
  ["names of groups", `Device,,Money\n${CLEAN}`, "Skipped 1 line"],
  ["units", CLEAN.replace("\n", "\n,,EUR\n"), "units on line 2"],
  ["totals", `${CLEAN}Total,,1232.5\n\nSource: NetBox\n`, "1 total, from line 4"],
  ["a repeated header", CLEAN.replace("\nR2", "\nhost,added,cost\nR2"), "repeated header"],
  ["JSON", JSON.stringify(RECORDS, null, 2)],
  ["JSON Lines", RECORDS.map((record) => JSON.stringify(record)).join("\n")],
  ["an API's reply", JSON.stringify({ count: 2, next: null, results: RECORDS }), '"results"'],
  ["JSON rows", JSON.stringify({ columns: ["host", "added", "cost"], rows: ROWS })],
])("a file with %s", async (_, file, note = "") => {
  const { names, types, rows, notes } = await imported(tenant, file);
  expect(names).toEqual(["host", "added", "cost"]);
  expect([types, rows]).toEqual([["TEXT", "TEXT", "REAL"], ROWS]);
  expect(notes.join("\n")).toContain(note);
});

test.each([
  ["code", ["007", "120"]],
  ["id", ["12345678901234567890", "1"]],
  ["x", ["17.9", "17.10"]],
  ["IOS XE", ["17.10", "17.12"]],
  ["train", ["17.10"]],
  ["train", ["１７.１０"]],
  ["x", ["22.04", "20.10", "18"]],
  ["x", ["1.9", "1.100"]],
  ["x", ["65000.10", "65000.20"]],
  ["x", ["2026.1.10", "2025.12.1", "2025.10.10"]],
  ["version", ["1.0", "2.0"]],
  ["connected_on", ["1/2/12", "2/1/10"]],
  ["tagged_vid", ["100,200", "300,400"]],
  ["os_version", ["17.9", "16.12"]],
  ["x", ["17.12.04", "16.09.08"]],
  ["x", ["1/0/12", "1/1/12"]],
  ["x", ["1/1/12", "2/1/10"]],
  ["x", ["+8613800138000", "+442071234567"]],
  ["手机", ["13800138000", "13900139000"]],
  ["x", ["192.168.100.101", "192.168.100.102"]],
  ["vlans", ["10,20", "30"]],
  ["x", ["NA", "DE"]],
  ["x", ["10G", "1G"]],
  ["x", ["2026-02-30", "2026-02-01"]],
])("%s stays text: %j", async (name, values) => {
  const file = [`n,${name}`, ...values.map((value) => `1,"${value}"`)].join("\n");
  expect((await imported(tenant, file)).rows).toEqual(values.map((value) => [1, value]));
});

test.each([
  [
    ["1", "NA", "#DIV/0!", "n/a"],
    [1, null, null, null],
  ],
  [
    ["2026/1/5", "N/A"],
    ["2026-01-05", null],
  ],
  [
    ["TRUE", "False"],
    ["true", "false"],
  ],
  [
    ["1/15/2026 1:05 PM", "2026-01-15 10:30:00+0800"],
    ["2026-01-15T13:05:00", "2026-01-15T10:30:00+08:00"],
  ],
  [
    ["12.50", "9.99", ".5", "1.5e3", "１２"],
    [12.5, 9.99, 0.5, 1500, 12],
  ],
])("%j become %j", async (values, cells) => {
  expect((await imported(tenant, ["x", ...values].join("\n"))).rows.flat()).toEqual(cells);
});

test("names are trimmed and told apart, and keep their spelling", async () => {
  const { names } = await imported(tenant, ' 主机名 ,Cost (¥),"a""b",A,a,,\nR1,1,2,3,4,5,');
  expect(names).toEqual(["主机名", "Cost (¥)", 'a"b', "A", "a_2", "column_6"]);
});

test("a row that is only named Total is data, and one odd value is pointed out", async () => {
  const { rows, notes } = await imported(tenant, "firm,n,m\nShell,5,1\nBP,4,about 2\nEni,3,3\nTotal,7,9");
  expect(rows.at(-1)).toEqual(["Total", 7, "9"]);
  expect(notes.join()).toContain('"about 2" on line 3');
});

test.each([
  ["Exported,2026-01-01\nBy,admin\n\nname,n\na,1", ["name", "n"], 1],
  ["name,n\na,1\n\nb,many\nc,3", ["name", "n"], 3],
  ["host,site,\nr1,hq,x\nr2,br,y\nr3,dc,1", ["host", "site", "column_3"], 3],
  [",site\nr1,hq\nr2,br", ["column_1", "site"], 2],
  ["country,2019,2020\nDE,1,2", ["country", "2019", "2020"], 1],
  ["Name,Q1,,Q2,\n,a,b,c,d\nx,1,2,3,4", ["Name", "a", "b", "c", "d"], 1],
])("the header of %j is found", async (file, names, row_count) => {
  expect(await imported(tenant, file)).toMatchObject({ names, row_count });
});

test("a JSON Lines file's only record is a row, although it holds a list", async () => {
  expect(
    (await imported(tenant, '{"host": "R1", "ports": [{"n": 1}]}', { filename: "a.jsonl" })).rows,
  ).toEqual([["R1", '[{"n":1}]']]);
});

test("JSON keeps long ids and opens nested objects", async () => {
  const file =
    '[{"id": 12345678901234567890, "site": null, "x": NaN}, {"site": {"name": "hq"}, "x": 1, "tags": ["a]"]},]';
  expect(await imported(tenant, file)).toMatchObject({
    names: ["id", "x", "site_name", "tags"],
    rows: [
      ["12345678901234567890", null, null, null],
      [null, 1, "hq", '["a]"]'],
    ],
  });
});

test.each([
  ["d\n03/04/2026", /"d".*"03\/04\/2026" on line 2.*date_order=dmy/, { date_order: "mdy" }, [["2026-03-04"]]],
  ["a;n\nx;1.234", /"n".*"1.234" on line 2.*decimal=comma/, { decimal: "comma" }, [["x", 1234]]],
  ['a,n\nx,"1,234"', /"1,234" on line 2.*decimal=point/, { text_columns: "N" }, [["x", "1,234"]]],
  [Buffer.from("610ab1b1bea9", "hex"), /Line 2.*not UTF-8.*encoding=gbk/, { encoding: "gbk" }, [["北京"]]],
  [Buffer.from("\ufeffa\nü", "utf16le"), /encoding=utf-16le/, { encoding: "utf-16le" }, [["ü"]]],
  [
    "R1,5\nR2,6",
    /Line 1.*"5".*header_row=0/,
    { header_row: 0 },
    [
      ["R1", 5],
      ["R2", 6],
    ],
  ],
  ['a,b\n"x\ny",1\nz,2,3', /Line 4.*"3"/, { header_row: 4 }, []],
])("%j is refused until an option settles it", async (file, message, option, rows) => {
  expect(await send(tenant, file)).toMatchObject({
    status: 422,
    body: { message: expect.stringMatching(message) },
  });
  expect((await imported(tenant, file, option)).rows).toEqual(rows);
});

test.each([
  ["", /empty/],
  ['{"count": 0, "results": []}', /no rows/],
  ['a,b\n1,"never closed\n2,3', /Line 2 has a quote/],
  ['{"a": 1}\n{"a": oops}', /line 2.*not valid JSON/],
  ['[{"a": 1}, {"a": 2}', /cut short/],
  ["PK\x03\x04 and no more", /damaged/],
  [Array.from({ length: DATA_LIMITS.tableColumns + 1 }, (_, i) => `c${i}`).join(), /500 columns/],
])("bad file %# is refused", async (file, message) => {
  expect((await send(tenant, file)).body.message).toMatch(message);
});

test("rows and characters that straddle the pieces of a long file stay whole", async () => {
  const text = '汉字, "é"\nnext';
  const csv = `n,text\r\n${`7,"${text.replaceAll('"', '""')}"\r\n`.repeat(30_000)}`;
  const json = JSON.stringify(Array(30_000).fill({ n: 7, text }));
  for (const file of [csv, json]) {
    await imported(tenant, file);
    expect(await rowsOf(tenant, "SELECT n, text, count(*) FROM data.t GROUP BY 1, 2")).toEqual([
      [7, text, 30_000],
    ]);
  }
});

describe("workbooks", async () => {
  const file = await workbook({
    Notes: [["Exported today"], ["by us"]],
    设备: [
      [null, "Report"],
      [],
      [null, "host", "added", "code", "up"],
      [null, "R&1", new Date("2026-03-04"), { value: 7, format: "000" }, true],
    ],
    More: [
      ["a", "b"],
      [1.234, "x"],
    ],
  });

  test("the first sheet with a table is read, and the others are named", async () => {
    expect(await imported(tenant, file)).toMatchObject({
      sheet: "设备",
      sheets: ["Notes", "设备", "More"],
      rows: [["R&1", "2026-03-04", "007", "true"]],
      notes: expect.arrayContaining([expect.stringContaining('"Notes", "More"')]),
    });
    expect((await imported(tenant, file, { sheet: "more" })).rows).toEqual([[1.234, "x"]]);
    expect((await send(tenant, file, { sheet: "Less" })).body.message).toContain("sheet=Notes");
  });

  test("a string's runs, escapes and prefixes are read", async () => {
    const text =
      "<x:r><x:t>a&amp;&#128512;</x:t></x:r><x:r><x:t><![CDATA[<b>]]>_x000A_c</x:t></x:r><x:rPh><x:t>aid</x:t></x:rPh>";
    const file = await sheetOf(`<x:row><!-- <c> --><x:c t='inlineStr'><x:is>${text}</x:is></x:c></x:row>`);
    expect((await imported(tenant, file, { header_row: 0 })).rows).toEqual([["a&😀<b>\nc"]]);
  });

  test("a number is kept as it is shown, where that says more", async () => {
    const shown = (format, ...values) => values.map((value) => ({ value, format }));
    const columns = {
      version: shown("0.00", 17.1, 17.12),
      train: [...shown("0.00", 17.1), 17.9],
      firmware: shown("0.0", 2, 2.1),
      price: shown("0.00", 12.5, 3.25),
      load: shown("0.00", 12.5, 0.0625),
      mass: shown("#,##0.00", 12.5, 1000),
      office: shown("00000", 2134, 10001),
      line: shown("000\\-0000", 123456, 5550100),
    };
    const rows = [0, 1].map((at) => Object.values(columns).map((cells) => cells[at]));
    expect((await imported(tenant, await workbook({ S: [Object.keys(columns), ...rows] }))).rows).toEqual([
      ["17.10", "17.10", "2.0", 12.5, 12.5, 12.5, "02134", "012-3456"],
      ["17.12", "17.9", "2.1", 3.25, 0.0625, 1000, "10001", "555-0100"],
    ]);
  });

  test("a far cell costs nothing", async () => {
    const far = await sheetOf(
      '<row r="1"><c r="XFD1" t="str"><v>n</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
    );
    expect((await imported(tenant, far, { sheet: 1 })).rows).toEqual([[1]]);
  });

  test.each([
    [2 ** 31, /past the limit/],
    [1000, /damaged/],
  ])("a sheet that claims %d bytes is not unpacked", async (size, message) => {
    const bomb = await sheetOf(" ".repeat(5_000_000));
    bomb.writeUInt32LE(size, bomb.lastIndexOf("xl/worksheets/sheet1.xml") - 46 + 24);
    expect((await send(tenant, bomb)).body.message).toMatch(message);
  });
});

describe("no guess loses anything", () => {
  test("a number is a date only if the import says so", async () => {
    const file = "rows_updated,响应时间,date\n25000,31000,46037\n48211,27500,46085";
    const { rows, notes } = await imported(tenant, file);
    expect([rows[0], notes]).toEqual([[25000, 31000, 46037], [expect.stringContaining("date_columns=date")]]);
    expect((await imported(tenant, file, { date_columns: "date" })).rows[1]).toEqual([
      48211,
      27500,
      "2026-03-04",
    ]);
  });

  test.each([
    [",", "100,200", "300,400"],
    [",", "100,200", "300"],
    [",", "10,20", "30"],
    [",", "11,12", "1,5"],
    [",", "100,200,300", "400"],
    [",", "10,20,300", "1"],
    ["\t", "100 200", "300"],
    [";", "10,20", "30,40"],
    [";", "100,200", "300,400"],
  ])("a list is not made a number: %j %s and %s", async (delimiter, ...values) => {
    const weight = delimiter === ";" ? "1,5" : "1.5";
    const file = [["carried", "weight"], ...values.map((value) => [`"${value}"`, weight])]
      .map((row) => row.join(delimiter))
      .join("\n");
    expect((await send(tenant, file)).body.message).toMatch(
      /"carried".*line 2.*decimal=.*text_columns=carried\.$/,
    );
    expect((await imported(tenant, file, { text_columns: "carried" })).rows).toEqual(
      values.map((value) => [value, 1.5]),
    );
  });

  test.each([
    ['x\n"1,234,000"\n"12,500"', [1234000, 12500]],
    ['x\n"1,234.5"\n"100,200"', [1234.5, 100200]],
    ['x\n"10,20,30"\n"40,50"', ["10,20,30", "40,50"]],
    ["x;y\n1,5;a\n2,25;b", [1.5, 2.25]],
    ["Preis;y\n12,50;a\n2,25;b", [12.5, 2.25]],
    ["price\n12.50\n3.10", [12.5, 3.1]],
    ["x\n12.50\n3.00", [12.5, 3]],
    ["x\n0.0\n1.5", [0, 1.5]],
    ['[{"os": 17.10, "y": [[1.0]]}, {"os": 17.9}]', ["17.10", "17.9"]],
    ['[{"python": 3.10}, {"python": 3.12}]', ["3.10", "3.12"]],
    ['[{"ms": 12.50}, {"ms": 3.25}]', [12.5, 3.25]],
    ['[{"load": 0.10}, {"load": 0.5}]', [0.1, 0.5]],
    ["rev\n10.5\n10.25", [10.5, 10.25]],
    ["vlan allowed;cost\n10,11;1,5\n20;2,5", ["10,11", "20"]],
    ['{"rows": [{"price": 12.50}, {"price": 2.0}]}', [12.5, 2]],
  ])("%j gives %j", async (file, cells) => {
    expect((await imported(tenant, file)).rows.map(([cell]) => cell)).toEqual(cells);
  });

  test("a long JSON file keeps each last zero, and nested JSON its numbers", async () => {
    const record = (n) => `{"os":${n % 1000}.10,"text":"a 1.10","deep":[1.10,-2.50]}`;
    await imported(tenant, `{"rows":[${Array.from({ length: 30_000 }, (_, n) => record(n))}]}`);
    expect(
      await rowsOf(tenant, "SELECT substr(os, -3), text, deep, count(*) FROM data.t GROUP BY 1, 2, 3"),
    ).toEqual([[".10", "a 1.10", "[1.10,-2.5]", 30_000]]);
  });

  test("numbers that keep their last zero are summed, compared and sorted as numbers", async () => {
    const file = "load\n12.50\n9.25\n100.10";
    expect((await imported(tenant, file)).notes).toEqual([expect.stringContaining("decimal=point")]);
    const sql = "SELECT sum(load), max(load), sum(load > 10), sum(load = 12.5) FROM data.t";
    expect(await rowsOf(tenant, sql)).toEqual([[121.85, "100.10", 2, 1]]);
    expect((await imported(tenant, file, { decimal: "point" })).types).toEqual(["REAL"]);
  });
});

describe("merged cells", () => {
  const down = (value, rowSpan) => ({ value, rowSpan });
  const across = (value, columnSpan) => ({ value, columnSpan });
  const read = async (rows, query) => imported(tenant, await workbook({ S: rows }), query);

  test("a label holds for each of its rows and columns, and a title or a total for none", async () => {
    const { names, rows } = await read([
      [across("Power by site", 4), null, null, null],
      ["year", "site", "backup", "watts"],
      [down(2026, 3), down("ams", 2), "lon", 100],
      [null, null, "par", 200],
      [null, across("fra", 2), null, 50],
      [across("Total", 3), null, null, 350],
    ]);
    expect([names, ...rows]).toEqual([
      ["year", "site", "backup", "watts"],
      [2026, "ams", "lon", 100],
      [2026, "ams", "par", 200],
      [2026, "fra", "fra", 50],
    ]);
  });

  test.each([
    [
      [
        [down("host", 2), across("Q1", 2), null, across("Q2", 2), null],
        [null, "in", "out", "in", "out"],
      ],
      ["host", "Q1 in", "Q1 out", "Q2 in", "Q2 out"],
    ],
    [
      [
        [down("host", 2), down("a", 2), down("b", 2), across("Power", 2), null],
        [null, null, null, "in", "out"],
      ],
      ["host", "a", "b", "in", "out"],
    ],
    [
      [
        ["host", "a", "b", across("Power", 2), null],
        [null, null, null, "in", "out"],
      ],
      ["host", "a", "b", "in", "out"],
    ],
    [[["host", "a", "b", across("port", 2), null]], ["host", "a", "b", "port", "port_2"]],
  ])("header %#", async (header, names) => {
    const rows = [
      ["r1", 1, 2, 3, 4],
      ["r2", 5, 6, 7, 8],
    ];
    expect(await read([...header, ...rows])).toMatchObject({ names, rows });
  });

  test("cells that are merged only to be wider or taller are one", async () => {
    const { names, rows } = await read([
      [across("host", 2), null, "n"],
      [{ value: "r1", columnSpan: 2, rowSpan: 2 }, null, down(1, 2)],
      [null, null, null],
      [across("r2", 2), null, 2],
    ]);
    expect([names, ...rows]).toEqual([
      ["host", "n"],
      ["r1", 1],
      ["r2", 2],
    ]);
  });

  test("a merged number is in each of its cells, unless it is said to be their total", async () => {
    const rows = [
      ["host", "watts", "spare"],
      ["a", down(600, 2), 1],
      ["b", null, 2],
      ["c", across(50, 2), null],
    ];
    expect((await read(rows)).notes.join()).toMatch(/"watts".*line 3.*merged_numbers=once/);
    expect((await read(rows, { merged_numbers: "once" })).rows).toEqual([
      ["a", 600, 1],
      ["b", null, 2],
      ["c", 50, null],
    ]);
    expect((await read(rows)).rows).toEqual([
      ["a", 600, 1],
      ["b", 600, 2],
      ["c", 50, 50],
    ]);
  });
});
