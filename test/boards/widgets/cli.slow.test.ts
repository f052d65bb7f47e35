import { expect, test } from "vitest";
import { failure, newOwner, newUser } from "../../cli/support.ts";
import { call, script } from "../../support/scripted-model.ts";
import { newMember, shared } from "../../support/tenant.ts";
import { newBoard } from "../support.ts";
import { GAUGE, newWidget, ROWS } from "./support.ts";

test("a widget is published, found, unlisted and taken down", async () => {
  const owner = await newOwner({ sample_data: false });
  const { id, name, type } = await newWidget(owner.tenant);
  expect((await owner.run(["widgets", "list"])).stdout).toMatch(new RegExp(`${id}.*private`));
  expect(await owner.run(["widgets", "publish", `${id}@7`])).toMatchObject(failure(1, "no version 7"));
  expect((await owner.run(["widgets", "publish", name])).stdout).toBe(`Published ${type}.\n`);
  expect((await owner.run(["widgets", "search", name])).stdout).toContain(type);
  expect(await owner.json(["widgets", "unlist", id])).toMatchObject({ listing: "unlisted" });

  const operator = newUser({ SIGNALBOX_URL: shared().url, SIGNALBOX_OPERATOR_TOKEN: shared().operatorKey });
  expect(await operator.json(["operator", "take-down", type])).toEqual({ taken_down: id });
  expect(await owner.run(["widgets", "publish", id])).toMatchObject(failure(4, "took this widget down"));
});

test("--auto-approve does not approve publishing", async () => {
  const owner = await newOwner({ sample_data: false });
  const { id, path } = await newWidget(owner.tenant);
  const question = script(
    call("load_skill", { name: "create-widget" }),
    call("publish_widget", { widget_id: id, version: 1 }),
  );
  const { stderr } = await owner.run(["--auto-approve", "--agent", "viz", question]);
  expect(stderr).toContain("Waiting for approval");
  expect((await owner.tenant.ok("GET", path)).listing).toBe("private");
});

test("a board is updated to the newest version that its editor may use", async () => {
  const owner = await newOwner({ sample_data: false });
  const { id, type, save } = await newWidget(owner.tenant);
  const board = await newBoard(owner.tenant, "version: 1\nmeta: { title: Ops }");
  await board.add({ type, data: ROWS });
  await save({ "widget.tsx": GAUGE.replace("is at", "stands at") });

  await owner.tenant.ok("PATCH", board.path, { sharing: "edit" });
  const mate = await newMember(owner.tenant);
  const read = async (wanted) =>
    (await mate.request("GET", `/widget-types/${wanted}?board_id=${board.id}`)).status;
  expect([await read(type), await read(`${id}@2`)]).toEqual([200, 404]);
  expect((await mate.ok("GET", `${board.path}/updates`)).items).toEqual([]);

  expect((await owner.run(["boards", "update", "Ops"])).stdout).toBe("Updated 1 widget.\n");
  expect((await board.get()).board.nodes[0].type).toBe(`${id}@2`);
  expect((await owner.run(["boards", "update", "Ops"])).stdout).toBe("Updated 0 widgets.\n");
});
