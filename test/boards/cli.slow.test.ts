import { expect, test } from "vitest";
import { failure, newOwner, writeFiles } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";

test("a board is read, exported, changed, shared and removed", async () => {
  const user = await newOwner();
  const boards = (...words) => user.run(["boards", ...words]);
  const [all, east] = [await boards("show", "sample lab"), await boards("show", "Sample lab", "region=East")];
  expect(all.stdout).toMatch(/Topology \(network-graph\).*R1/s);
  expect(east.stdout).not.toBe(all.stdout);
  expect(await boards("show", "Sample lab", "site=x")).toMatchObject(failure(2, "The filters are: region"));

  const yaml = (await boards("export", "Sample lab")).stdout.replace("title: Sample lab", "title: 看板");
  writeFiles(user.home, {
    "b.yaml": yaml,
    "bad.yaml": yaml.replace("value: devices", "value: x"),
    "wide.yaml": Buffer.from(`\ufeff${yaml}`, "utf16le"),
  });
  expect(await boards("import", "bad.yaml")).toMatchObject(failure(1, 'no column "x"'));
  expect(await boards("import", "wide.yaml")).toMatchObject(failure(2, "not UTF-8"));
  expect((await boards("import", "b.yaml")).stdout).toContain("6 widgets, at revision 1");

  await user.run(["-a", "viz", "--board", "看板", script(call("remove_widget", { id: "topology" }), "Done")]);
  expect(await boards("replace", "看板", "b.yaml", "--revision", "1")).toMatchObject(
    failure(1, "now at revision 2"),
  );
  expect((await boards("undo", "看板")).stdout).toContain("6 widgets, at revision 3");
  expect((await boards("redo", "看板")).stdout).toContain("at revision 4");
  expect(await boards("redo", "看板")).toMatchObject(failure(1, "nothing to redo"));
  expect(await user.run(["data", "drop", "netops.devices"])).toMatchObject(failure(2, '"看板"'));

  expect((await user.run(["--board", "看板", `/chart ${script("It is there.")}`])).stdout).toBe(
    "It is there.\n",
  );

  expect(await user.json(["boards", "share", "看板", "view"])).toMatchObject({ sharing: "view" });
  expect((await boards("link", "看板")).stdout).toContain("/app/shared#");
  const [link] = JSON.parse((await boards("links", "看板", "--json")).stdout);
  expect((await boards("link", "看板", "--update", link.id)).stdout).toContain("now shows revision");
  expect((await boards("links", "看板")).stdout).toContain("current");
  expect((await boards("unlink", "看板")).stdout).toBe("Revoked 1 link.\n");
  await boards("remove", "看板");
  expect(await user.json(["boards", "list"])).toMatchObject([{ title: "Sample lab" }]);
});

test("a board is shown and linked with a range and filters", async () => {
  const user = await newOwner();
  const boards = (...words) => user.run(["boards", ...words]);
  const nodes = [{ id: "a", type: "table", data: { sql: "SELECT :time_span AS seconds, :n AS n" } }];
  const filters = [{ id: "n", type: "select", options: { sql: "SELECT 7 UNION SELECT 8" } }];
  writeFiles(user.home, { "b.yaml": JSON.stringify({ version: 1, meta: { title: "Ops" }, filters, nodes }) });
  await boards("import", "b.yaml");
  expect((await boards("show", "Ops", "n=7", "--range", "30m")).stdout).toMatch(
    /^Time range: .*1800\s+7\n$/s,
  );
  expect((await boards("show", "Ops", "--from", "2027-01-01", "--to", "2027-01-02")).stdout).toContain(
    "86400",
  );
  expect(await boards("show", "Ops", "--range", "soon")).toMatchObject(failure(2, "such as 30m"));
  expect(await boards("show", "Ops", "--to", "2027-01-01")).toMatchObject(failure(2, "needs --from"));

  const link = await user.json(["boards", "link", "Ops", "n=8", "--range", "7d"]);
  await boards("link", "Ops", "--update", link.id);
  expect((await boards("links", "Ops")).stdout).toContain("the last 7d, n=8");
});

test("removing the sample lab names a board that is left using it", async () => {
  const user = await newOwner();
  const nodes = [{ id: "w", type: "table", data: { sql: "SELECT * FROM sample.sales" } }];
  writeFiles(user.home, { "b.yaml": JSON.stringify({ version: 1, meta: { title: "Mine" }, nodes }) });
  await user.run(["boards", "import", "b.yaml"]);
  expect((await user.run(["sample", "remove"])).stdout).toContain(
    'sample.sales was in use. Boards that use it: "Mine".',
  );
});
