import { expect, test } from "vitest";
import {
  answers,
  button,
  chat,
  describeInBrowser,
  expectTexts,
  openApp,
  send,
  threadIdOf,
} from "../support/browser.ts";
import { call, script } from "../support/scripted-model.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";
import { DESKTOP, openBoard, startDrag, stat, widget } from "./page-support.ts";

const ask = (agent, ...steps) => call("ask_agent", { agent, task: script(...steps) });

const set = (id, part, value) =>
  call("edit_yaml_path", { edits: [{ path: `nodes[?id='${id}'].${part}`, action: "set", value }] });

describeInBrowser("a board beside the chat", () => {
  test("gets a chart in three stages, begun in a core thread", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant, DESKTOP);
    const sql = "SELECT region, sum(revenue) AS revenue FROM sample.sales GROUP BY 1";
    const stages = [
      call("read_yaml_path", { path: "nodes" }),
      call("execute_sql", { sql }),
      ask("widget_recommender_agent", call("list_widget_types"), "Use bar-chart."),
      call("create_widget", { type: "bar-chart", id: "sales", title: "销售", data: { sql } }),
      call("validate_board"),
    ];
    await chat(page, script(ask("viz", ...stages, "Added."), "It is on the board."));
    await widget(page, "sales")
      .getByRole("img", { name: /^销售: region, revenue; East, \d+/ })
      .waitFor();
    await answers(page).getByRole("button", { expanded: false }).first().click();
    await expectTexts(answers(page).locator("button > span.font-medium")).toEqual([
      expect.stringMatching(/viz/i),
      "read_yaml_path",
      "execute_sql",
      expect.stringMatching(/recommend/i),
      "create_widget",
      "validate_board",
    ]);

    await page.goto(new URL(page.url()).pathname);
    await button(page, "Board").click();
    await widget(page, "sales").waitFor();
  });

  test("lets the agent edit only the selected widget, until the chip is removed", async () => {
    const { page, saved } = await openBoard([stat("a", 0), stat("b", 300)]);
    await button(page, "Open in chat").click();
    await page
      .getByRole("region", { name: "Board" })
      .getByRole("heading", { name: "a", exact: true })
      .click();
    await page.getByText("Editing only “a”").waitFor();
    await chat(
      page,
      script(ask("viz", set("b", "title", "New b"), set("a", "title", "New a"), "Done."), "Done."),
    );
    await page.getByText("Editing only “New a”").waitFor();
    await saved(({ nodes }) => nodes.map(({ title }) => title)).toEqual(["New a", "b"]);

    await button(page, "Clear the selection").click();
    await chat(page, script(ask("viz", set("b", "title", "New b"), "Done."), "Done."));
    await widget(page, "b").getByText("New b").waitFor();
  });

  test("keeps both when a user's and an agent's edits cross, and says so when they clash", async () => {
    const { tenant, id, page, saved } = await openBoard([stat("a", 0), stat("b", 300)]);
    const agentSets = (part, value) =>
      tenant.turn(script(set("a", part, value)), {
        agent: "viz",
        config: { configurable: { board_id: id } },
      });
    const grip = widget(page, "a").getByRole("heading");
    await startDrag(page, grip, 0, 200);
    await agentSets("title", "Renamed");
    await page.mouse.up();
    await saved(({ nodes: [a] }) => [a.title, a.position.y > 150]).toEqual(["Renamed", true]);
    await widget(page, "a").getByText("Renamed").waitFor();

    await startDrag(page, grip, 0, 200);
    await agentSets("position", { x: 0, y: 20 });
    // The page learns of the agent's move in mid-drag, and the user still has not seen it.
    await page.waitForResponse(
      (reply) => reply.url().includes(`/boards/${id}?after`) && reply.status() === 200,
    );
    await page.mouse.up();
    await expectTexts(page.getByRole("alert")).toEqual([
      expect.stringContaining("your change was not saved"),
    ]);
    await saved(({ nodes }) => nodes[0].position).toEqual({ x: 0, y: 20 });
    await expect.poll(async () => (await grip.boundingBox()).y).toBeLessThan(200);
  });

  test("takes a query's table with its SQL, and a written one by a handle", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant, DESKTOP);
    const sql = "SELECT 'live' AS kind";
    await chat(page, script(call("execute_sql", { sql }), "| said |\n|---|\n| written |"));
    const panel = page.getByRole("region", { name: "Board" });
    for (const [at, name] of ["live", "written"].entries()) {
      await button(page, "Add to board").nth(at).click();
      await panel.getByRole("cell", { name }).waitFor();
    }
    const { board } = await tenant.ok("PUT", `/threads/${threadIdOf(page)}/board`, {});
    expect(board.nodes.map(({ data }) => data)).toEqual([{ sql }, { result_id: expect.any(String) }]);
  });

  test.each([
    ["a laptop", DESKTOP],
    ["a phone", { viewport: { width: 390, height: 800 }, colorScheme: "dark" }],
  ])("draws an answer in the chat on %s, and puts it on the board with its query", async (_name, options) => {
    const tenant = await newTenant();
    const page = await openApp(tenant, options);
    const read = { service: "sample-inventory", path: "/traffic" };
    await chat(page, script(call("api_request", read), "Read."));
    const { values } = await tenant.ok("GET", `/threads/${threadIdOf(page)}/state`);
    const [{ result_id }] = resultsOf(values);
    const chart = { result_id, type: "line-chart", title: "Traffic", config: { unit: "bits/s" } };
    await chat(page, script(call("show_chart", chart), "hq carries more."));
    await page.reload();
    await answers(page)
      .getByRole("img", { name: /^Traffic: .*hq/ })
      .waitFor();

    await button(widget(page, "chart"), "Add to board").click();
    await widget(page, "traffic")
      .getByRole("img", { name: /^Traffic: .*hq/ })
      .waitFor();
    const { board } = await tenant.ok("PUT", `/threads/${threadIdOf(page)}/board`, {});
    expect(board.nodes).toMatchObject([{ data: read, config: { x: "time", y: "bps", series: "site" } }]);
  });

  test("obeys a sub-agent's client actions, but not when the stream is replayed", async () => {
    const page = await openApp(await newTenant(), DESKTOP);
    const actions = [{ action: "open_board" }, { action: "show_toast", message: "Ready" }];
    const emit = { calls: actions.map((action) => ["emit_client_action", action]) };
    await send(page, script(ask("viz", emit, "Done."), { text: "Still going", ending: "hang" }));
    const [panel, toast] = [
      page.getByRole("region", { name: "Board" }),
      page.getByText("Ready", { exact: true }),
    ];
    await panel.getByText("This board is empty").waitFor();
    await toast.waitFor();

    await button(page, "Close the board").click();
    await page.reload();
    await answers(page).getByText("Still going").waitFor();
    expect([await panel.count(), await toast.count()]).toEqual([0, 0]);
    await button(page, "Stop").click();
  });
});
