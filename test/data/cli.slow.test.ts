import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failure, newOwner, newUser, otherServer, writeFiles } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";

const read = (user, path) => readFileSync(join(user.home, path), "utf8");

test("a table is previewed, settled, imported, queried, exported and dropped", async () => {
  const user = await newOwner({ sample_data: false });
  const rows = Array.from({ length: 1200 }, (_, i) => `00${i},03/04/2026,${i}\n`);
  writeFiles(user.home, { "Order.csv": `code,installed,units\n${rows.join("")}` });
  const settled = (...more) => user.run(["data", "import", "Order.csv", "--date-order", "dmy", ...more]);

  expect(await user.run(["data", "import", "Order.csv"])).toMatchObject(failure(1, "--date-order dmy"));
  expect((await settled("--preview")).stdout).toMatch(/code \(TEXT\).*units \(INTEGER\).*2026-04-03/s);
  expect(await user.json(["data", "list"])).toEqual([]);
  expect((await settled()).stdout).toBe("Imported 1,200 rows into data.order.\n");
  expect(await settled()).toMatchObject(failure(1, "Give --replace or --append"));
  expect((await settled("--append")).stdout).toContain("now has 2,400");
  expect((await user.json(["data", "sql"], { input: 'SELECT * FROM data."order"' })).rows).toHaveLength(2400);

  expect((await user.run(["data", "export", "order"])).stdout).toContain(
    "exports/data.order.csv (2,400 rows)",
  );
  expect((await settled("--replace")).stdout).toContain("Replaced");
  expect((await user.run(["data", "export", "order"])).stdout).toContain("data.order-2.csv, since");
  expect(read(user, "exports/data.order.csv").trim().split("\n")).toHaveLength(2401);
  await user.run(["data", "export", "SELECT 1 AS n", "-o", "one.json"]);
  expect(JSON.parse(read(user, "one.json"))).toEqual([{ n: 1 }]);
  expect(await user.run(["data", "export", "SELECT 2", "-o", "one.json"])).toMatchObject(
    failure(2, "--force"),
  );

  expect(await user.run(["data", "drop", "order"])).toMatchObject(failure(2, "--yes"));
  await user.run(["data", "drop", "order", "--yes"]);
  expect(await user.tenant.tableNames()).toEqual([]);
});

test("a folder is imported past a bad file, and a search names its sources", async () => {
  const user = await newOwner({ sample_data: false });
  writeFiles(user.home, {
    "docs/ops/deploy.md": "# Deployment procedure\n\nDrain the router first. 先备份配置。",
    "docs/empty.txt": " ",
    "docs/settings.yaml": "a: 1",
    "docs/.hidden/notes.md": "private",
  });
  expect(await user.run(["kb", "import", "docs", "--tags", "ops"])).toMatchObject({
    ...failure(1, "✗ docs/empty.txt"),
    stdout: "Imported 1 document; 1 failed.\n",
  });
  expect((await user.run(["kb", "search", "备份"])).stdout).toContain(
    "1. Deployment procedure (docs/ops/deploy.md",
  );
  expect((await user.run(["-a", "core", "search: drain"])).stderr).toMatch(
    /Sources:\n1\. Deployment procedure/,
  );

  await user.run(["kb", "note", "Window", "--tags", "ops"], { input: "Sundays at 02:00" });
  expect(await user.json(["kb", "list", "--tag", "ops"])).toMatchObject([
    { kind: "note" },
    { kind: "document" },
  ]);
  expect((await user.run(["kb", "show", "window"])).stdout).toContain("Sundays at 02:00");
  await user.run(["kb", "remove", "docs/ops/deploy.md"]);
  expect((await user.run(["kb", "search", "drain"])).stdout).toBe("Nothing was found.\n");
});

test("an attached file is read, and a run's export is saved once", async () => {
  const user = await newOwner();
  writeFiles(user.home, { "plan.txt": "Move R1 on Friday." });
  expect(await user.run(["-f", "plan.txt", "-f", "gone.txt", "why?"])).toMatchObject(failure(2, "gone.txt"));
  const asked = await user.json(["--file", "plan.txt", "what is planned?"]);
  expect(asked.tool_calls).toMatchObject([{ name: "read_file", result: { text: "Move R1 on Friday." } }]);
  await user.run(["files", "get", "plan.txt", "-o", "copy.txt"]);
  expect(read(user, "copy.txt")).toBe("Move R1 on Friday.");
  await user.run(["files", "remove", "plan.txt"]);
  expect(await user.json(["files", "list"])).toEqual([]);

  const { result_id } = await user.tenant.ok("POST", "/sql", { sql: "SELECT 6 AS 行数" });
  const exporting = script(call("export_result", { result_id, format: "csv", name: "统计" }), "Done.");
  const run = () => user.run(["-a", "core", "--auto-approve", exporting]);
  expect((await run()).stderr).toContain("Saved exports/统计.csv\n");
  expect((await run()).stderr).toContain("Saved exports/统计.csv\n");
  expect(readdirSync(join(user.home, "exports"))).toEqual(["统计.csv"]);
  expect(read(user, "exports/统计.csv")).toContain("行数\r\n6");
});

test("a file stays under ./exports/ whatever its path, and a link there is not followed", async () => {
  const paths = {
    aaaa: "exports/../../up.txt",
    bbbb: "/top\\..\\.profile",
    cccc: "exports/linked/a",
    dddd: "exports/b",
  };
  const items = Object.entries(paths).map(([id, path]) => ({ id, path, name: id, size: 2 }));
  const { url } = await otherServer((response, request) =>
    response.end(request.url === "/files" ? JSON.stringify({ items, next: null }) : "hi"),
  );
  const user = newUser({ SIGNALBOX_URL: url, SIGNALBOX_TOKEN: "key" });
  for (const folder of ["exports", "elsewhere"]) mkdirSync(join(user.home, folder));
  symlinkSync("../elsewhere", join(user.home, "exports/linked"));
  symlinkSync("../elsewhere/b", join(user.home, "exports/b"));

  expect((await user.json(["files", "get", "aaaa"])).path).toBe("exports/__/__/up.txt");
  expect((await user.json(["files", "get", "bbbb"])).path).toBe("exports/top/__/_profile");
  expect(await user.run(["files", "get", "cccc"])).toMatchObject(failure(1, "is a link"));
  expect((await user.json(["files", "get", "dddd"])).path).toBe("exports/b-2");
  expect(readdirSync(join(user.home, "elsewhere"))).toEqual([]);
});

test("local files join with the team's tables, in a query and in an export", async () => {
  const user = await newOwner();
  writeFiles(user.home, {
    "owners.csv": "hostname;team\nR1;core\nR2;core\n",
    "days.csv": "day\n03/04/2026\n",
  });
  const sql = "SELECT team, count(*) AS n FROM owners JOIN netops.devices USING (hostname) GROUP BY 1";
  const { rows, result_id } = await user.json(["data", "sql", "--input", "owners.csv", sql]);
  expect(rows).toEqual([["core", 2]]);
  await user.run(["data", "export", "SELECT n FROM t", "--input", `t=${result_id}`, "-o", "n.json"]);
  expect(JSON.parse(read(user, "n.json"))).toEqual([{ n: 2 }]);
  expect(await user.run(["data", "sql", "--input", "d=days.csv", "SELECT * FROM d"])).toMatchObject(
    failure(1, "days.csv: "),
  );
});
