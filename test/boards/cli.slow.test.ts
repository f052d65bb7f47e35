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
