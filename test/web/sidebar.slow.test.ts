import { expect, test } from "vitest";
import {
  accessibilityFaults,
  button,
  chat,
  choose,
  describeInBrowser,
  expectTexts,
  link,
  openApp,
  signInByLink,
  threadIdOf,
} from "../support/browser.ts";
import { newTenant } from "../support/tenant.ts";

const STORAGE_KEY = "signalbox.webui.state.v1";

const dropdown = (page) => page.getByRole("combobox", { name: "Agent" });
const titles = (page) => page.getByRole("navigation", { name: "Chats" }).getByRole("link");
const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), STORAGE_KEY);

async function answeringAgents(tenant, thread) {
  const { values, metadata } = await tenant.ok("GET", `/threads/${thread}`);
  const replies = values.messages.filter(({ type }) => type === "ai");
  return { bound: metadata.graph_id, answered: replies.map((reply) => reply.response_metadata.agent_id) };
}

describeInBrowser("the sidebar", () => {
  test("lists the agents at the bottom left: core first and preselected, Auto last", async () => {
    const tenant = await newTenant();
    const [, ...others] = await tenant.ok("GET", "/agents");
    const page = await openApp(tenant);
    await expectTexts(dropdown(page)).toEqual(["Core (default)"]);
    const { x, y } = await dropdown(page).boundingBox();
    expect(x).toBeLessThan(30);
    expect(y).toBeGreaterThan(page.viewportSize().height - 80);
    await dropdown(page).click();
    const names = ["Core (default)", ...others.map(({ name }) => name), "Auto"];
    await expectTexts(page.getByRole("option")).toEqual(names.map((name) => expect.stringContaining(name)));
  });

  test("binds a new thread to the dropdown's agent, and lets Auto route one", async () => {
    const tenant = await newTenant();
    const page = await openApp(tenant);
    await choose(page, "Agent", "NetOps");
    await chat(page, "how are sales");
    expect(await answeringAgents(tenant, threadIdOf(page))).toEqual({
      bound: "netops",
      answered: ["netops"],
    });

    await link(page, "New Chat").click();
    await choose(page, "Agent", "Auto");
    await chat(page, "which router is down");
    await expectTexts(dropdown(page)).toEqual(["NetOps"]);
    await expectTexts(titles(page)).toEqual(["which router is down", "how are sales"]);
    await link(page, "New Chat").click();
    await expectTexts(dropdown(page)).toEqual(["Auto"]);
  });

  test("moves the dropdown to an old thread's agent, and rebinds the thread for good", async () => {
    const tenant = await newTenant();
    const { thread } = await tenant.turn("old", { agent: "netops" });
    const page = await openApp(tenant);
    await link(page, "old").click();
    await expectTexts(dropdown(page)).toEqual(["NetOps"]);
    await page.getByText("echo: old").waitFor();

    await choose(page, "Agent", "Core");
    await chat(page, "which router is down");
    await tenant.turn("and from elsewhere", { thread, agent: "auto" });
    expect(await answeringAgents(tenant, thread)).toEqual({
      bound: "core",
      answered: ["netops", "core", "core"],
    });

    // With no chat on screen, the choice is for the next new one.
    await link(page, "Data").click();
    await choose(page, "Agent", "NetOps");
    await link(page, "New Chat").click();
    await chat(page, "new");
    expect((await answeringAgents(tenant, threadIdOf(page))).bound).toBe("netops");
    expect((await answeringAgents(tenant, thread)).bound).toBe("core");
  });

  test("searches, renames and deletes threads", async () => {
    const tenant = await newTenant();
    const { thread } = await tenant.turn("apples");
    await tenant.turn("pears");
    const page = await openApp(tenant);
    await expectTexts(titles(page)).toEqual(["pears", "apples"]);
    await page.getByRole("searchbox").fill("APP");
    await expectTexts(titles(page)).toEqual(["apples"]);
    await page.getByRole("searchbox").fill("");
    await expectTexts(titles(page)).toEqual(["pears", "apples"]);

    await button(page, "Options for apples").click();
    await page.getByRole("menuitem", { name: "Rename" }).click();
    await page.getByRole("textbox", { name: "Title" }).fill("苹果");
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press("Enter");
    await expectTexts(page.locator("button[aria-label='Options for 苹果']:focus")).toHaveLength(1);
    await link(page, "苹果").click();
    expect((await tenant.ok("GET", `/threads/${thread}`)).metadata.title).toBe("苹果");

    await button(page, "Options for 苹果").click();
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await page.getByText("A run that changed something, or proposed to, keeps its whole record").waitFor();
    await button(page, "Delete").click();
    await expectTexts(titles(page)).toEqual(["pears"]);
    expect(threadIdOf(page)).toBeUndefined();
    await page.goto(`/app/threads/${thread}`);
    await page.getByText("Chat not found").waitFor();
  });

  test("pages past 50 threads, and finds and restores one that is not on the first page", async () => {
    const tenant = await newTenant();
    await tenant.turn("oldest", { agent: "netops" });
    const newer = Array.from({ length: 52 }, (_, i) => `chat ${i}`);
    await Promise.all(newer.map((title) => tenant.newThread({ metadata: { title } })));
    const page = await openApp(tenant);
    await expectTexts(titles(page)).toHaveLength(50);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Load more").click();
    await expectTexts(titles(page)).toHaveLength(53);
    expect((await titles(page).allInnerTexts()).sort()).toEqual([...newer, "oldest"].sort());
    expect(await button(page, "Load more").count()).toBe(0);

    await link(page, "oldest").click();
    await page.reload();
    await page.getByRole("heading", { name: "oldest" }).waitFor();
    await expectTexts(dropdown(page)).toEqual(["NetOps"]);
    await expectTexts(titles(page)).toHaveLength(50);
    await page.getByRole("searchbox").fill("old");
    await expectTexts(titles(page)).toEqual(["oldest"]);
  });

  test("shows whether the API is healthy, as that changes", async () => {
    const page = await openApp(await newTenant());
    await page.getByText("API healthy").waitFor();
    await page.clock.install();
    await page.reload();
    await page.getByText("API healthy").waitFor();
    await page.route("**/health", (route) => route.abort());
    await page.clock.fastForward(11_000);
    await expectTexts(page.getByText(/^API (healthy|unreachable)/)).toEqual(["API unreachable"]);
    await page.unroute("**/health");
    await page.clock.fastForward(11_000);
    await page.getByText("API healthy").waitFor();
  });

  test("restores the thread, list and binding before the server answers, and then the server wins", async () => {
    const tenant = await newTenant();
    const { thread } = await tenant.turn("kept", { agent: "netops" });
    const gone = await tenant.turn("gone");
    const page = await openApp(tenant);
    await link(page, "kept").click();
    await page.getByText("echo: kept").waitFor();

    const server = Promise.withResolvers();
    await page.route("**/threads/search", (route) => server.promise.then(() => route.continue()));
    await page.goto("/app/");
    await expectTexts(titles(page)).toEqual(["gone", "kept"]);
    await expectTexts(dropdown(page)).toEqual(["NetOps"]);
    expect(threadIdOf(page)).toBe(thread);

    await tenant.ok("PATCH", `/threads/${thread}`, { metadata: { title: "renamed", graph_id: "core" } });
    await tenant.ok("DELETE", `/threads/${gone.thread}`);
    server.resolve();
    await expectTexts(titles(page)).toEqual(["renamed"]);
    await expectTexts(dropdown(page)).toEqual(["Core (default)"]);
  });

  test("keeps each user's state apart, and clears it all on signing out", async () => {
    const [first, second] = await Promise.all([newTenant(), newTenant()]);
    const { thread } = await first.turn("private");
    const page = await openApp(first);
    await link(page, "private").click();
    await page.getByText("echo: private").waitFor();
    const { user_id } = await first.ok("GET", "/me");
    expect((await stored(page))[`${first.id}:${user_id}`]).toMatchObject({
      currentThreadId: thread,
      threads: [{ title: "private" }],
      bindings: { [thread]: "core" },
    });

    await page.route("**/threads/search", (route) => route.abort());
    await signInByLink(page, second);
    expect(await titles(page).count()).toBe(0);
    expect(threadIdOf(page)).toBeUndefined();

    await link(page, "Settings").click();
    await button(page, "Sign out").click();
    await page.waitForURL("**/app/sign-in");
    await button(page, "Sign in").waitFor();
    expect(await stored(page)).toBeNull();
  });
});
