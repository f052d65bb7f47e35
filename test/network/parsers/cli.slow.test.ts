import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, newOwner, writeFiles } from "../../cli/support.ts";
import { FOLDER, NTP_OUTPUT, NTP_ROWS } from "./support.ts";

test("a folder of templates is imported twice, and its parsers are tried, shown and removed", async () => {
  const owner = await newOwner({ sample_data: false });
  const root = join(checkout, "ntc");
  const folder = join(root, "ntc_templates", "templates");
  writeFiles(folder, FOLDER);
  writeFiles(root, { ".git/index": "DIRC", "out.txt": NTP_OUTPUT });

  const first = await owner.run(["parsers", "import", root]);
  expect(first.stderr).toContain("index line 7: broken.textfsm: Line 4: There is no Value named B.");
  expect((await owner.run(["parsers", "import", folder])).stdout).toBe("Imported 3 parsers; 2 refused.\n");
  expect((await owner.json(["parsers", "list", "--origin", "imported"])).map(({ name }) => name)).toEqual([
    "ntp",
    "strict",
    "strict.2",
  ]);

  const template = join(folder, "ntp.textfsm");
  expect(await owner.json(["parsers", "test", template, join(root, "out.txt")])).toMatchObject({
    rows: NTP_ROWS,
    unmatched: [{ line: 1 }],
  });
  expect((await owner.run(["parsers", "show", "ntp"])).stdout).toContain("# ntp_reach.textfsm");
  await owner.run(["parsers", "save", template, "cisco_ios", "show", "version"]);
  const remove = ["parsers", "remove", "cisco_ios_show_version"];
  expect(await owner.json(remove)).toEqual({ deleted: "saved:cisco_ios_show_version" });
  expect((await owner.run(remove)).stderr).toContain("A built-in parser cannot be removed");
  expect(await owner.json(["parsers", "remove", "--imported"])).toEqual({ removed: 3 });
  expect(await owner.tenant.audit({ event_type: "parser_changed" })).toHaveLength(5);

  const rows = ["a", "b", "c"].map((name) => `${name}.textfsm, .*, cisco_ios, show ${name}`);
  writeFiles(folder, { index: ["Template, Hostname, Platform, Command", ...rows].join("\n") });
  expect((await owner.run(["parsers", "import", folder])).stderr.match(/✗.*/g)).toEqual([
    expect.stringContaining("not in the folder. The same goes for 2 more"),
  ]);
});
