// Follows docs/getting-started.md in a browser. With WRITE_PICTURES=1 it also writes the pictures in docs/images.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escapeRegExp } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { answers, button, chat, describeInBrowser, field, newPage } from "../support/browser.ts";
import { startAsIn } from "../support/readme.ts";
import { call, script, startScriptedModel } from "../support/scripted-model.ts";
import { ROOT } from "../support/server.ts";
import { connect, resultsOf } from "../support/tenant.ts";

const REPLIES = script(
  call("execute_sql", {
    sql: "SELECT site, group_concat(hostname, ', ') AS devices FROM netops.devices GROUP BY site",
  }),
  "The sample lab has six devices at two sites: R1, R2 and SW1 at **hq**, and R3, R4 and SW2 at **branch**.",
);

async function takePicture(page, path) {
  if (!process.env.WRITE_PICTURES) return;
  await page.mouse.move(0, 0);
  // A toast would cover part of the page, and a chart is drawn a moment after its data arrives.
  await page
    .getByRole("region", { name: "Notifications" })
    .getByRole("listitem")
    .waitFor({ state: "detached" });
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(ROOT, "docs", path) });
}

async function click(page, name) {
  // A choice in a list of widgets has its description after its name.
  const named = { name: new RegExp(`^${escapeRegExp(name)}( [A-Z].*\\.)?$`) };
  await page.getByRole("button", named).or(page.getByRole("link", named)).first().click();
}

async function set(page, label, value) {
  const control = field(page, label);
  if (await control.evaluate(({ tagName }) => tagName === "SELECT"))
    await control.selectOption({ label: value });
  else await control.fill(value);
}

/** A pattern, since Playwright ignores the letter case of a string. */
const see = (page, text) =>
  page
    .getByRole("main")
    .getByText(new RegExp(escapeRegExp(text)))
    .first()
    .waitFor();

/** The phrases that the page's numbered sections use, and what a reader does for each. */
const PHRASES = [
  [/[Cc]lick \*\*(.+?)\*\*/g, click],
  [/[Ss]et \*\*(.+?)\*\* to `(.+?)`/g, set],
  [/```text\n(.+)\n```/g, chat],
  [/"(.+?)"/g, see],
  [/!\[.*?\]\((.+?)\)/g, takePicture],
];

const stepsIn = (text) =>
  PHRASES.flatMap(([phrase, act]) => [...text.matchAll(phrase)].map((match) => ({ match, act }))).toSorted(
    (a, b) => a.match.index - b.match.index,
  );

/** Starts the server and follows the page's numbered sections. */
async function follow() {
  const scripts = {};
  const model = await startScriptedModel(scripts);
  onTestFinished(model.close);
  const { data, server, commands, text, shell } = await startAsIn("docs/getting-started.md", model.url);
  scripts[/(?<=```text\n)[^/].*/.exec(text)[0]] = REPLIES;
  for (const line of /(?<=```console\n)[^`]+/.exec(text)[0].match(/is running at|Sign in|API key/g))
    expect(server.output).toContain(line);

  const signIn = new URL(/Sign in +(\S+)/.exec(server.output)[1]);
  const page = await newPage(signIn.origin, { viewport: { width: 1200, height: 740 } });
  await page.goto(signIn.href);
  // The pictures must not name a model that did not answer.
  const sections = text.replace("`qwen3.5`", "`scripted`").split(/^## /m);
  const numbered = sections.filter((section) => /^\d/.test(section));
  for (const { match, act } of stepsIn(numbered.join(""))) await act(page, ...match.slice(1));

  const owner = connect(signIn.origin, readFileSync(join(data, "auth_token"), "utf8").trim());
  return { page, owner, terminal: shell(commands.join("")) };
}

describeInBrowser("docs/getting-started.md", () => {
  test("leads to an answer, a chart, and a change that is approved and undone", async () => {
    const { page, owner, terminal } = await follow();
    expect(await terminal.exited, terminal.output).toBe(0);
    expect(terminal.output.match(/PATCH/g)).toHaveLength(2);

    await page.getByRole("link", { name: /^Which devices/ }).click();
    await answers(page).getByText("The sample lab has six devices").waitFor();
    await button(page, "Board").click();
    await page.getByRole("img", { name: /^Revenue by region: region, revenue; East, \d+/ }).waitFor();

    // The README's picture.
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.goto("/app/boards");
    await page.getByRole("link", { name: /^Sample lab/ }).click();
    await button(page, "Add widget").waitFor();
    await takePicture(page, "images/board.png");

    // A plan's review, with room for its table.
    await page.setViewportSize({ width: 1200, height: 1050 });
    await click(page, "New Chat");
    await click(page, "Review the plan");
    await button(page, "Approve 5 writes").waitFor();
    await click(page, "Approvals 1");
    await page.getByRole("heading", { name: "Approvals" }).waitFor();
    await click(page, "See each write, or leave some out");
    await takePicture(page, "images/plan.png");

    expect(resultsOf(await owner.turn("/api sample-inventory /devices/3"))[0].data.site).toBe("hq");
  });
});
