import { expect, test } from "vitest";
import { history, NOTES, RULE, threadOf, WINDOW } from "../core/engine/long-threads.ts";
import { accessibilityFaults, chat, describeInBrowser, openApp, openAs, send } from "../support/browser.ts";
import { refusal, teamOn } from "../support/model-server.ts";
import { newMember } from "../support/tenant.ts";

async function longChat(answers) {
  const { tenant } = await teamOn({ context_tokens: WINDOW }, answers);
  const thread = await threadOf(tenant, history(4));
  const page = await openApp(tenant);
  await page.goto(`/app/threads/${thread}`);
  await page.getByText("Understood.").waitFor();
  return { tenant, thread, page };
}

async function opened(page, name) {
  await page.getByRole("button", { name }).click();
  return page.getByRole("region", { name: "Summary" }).innerText();
}

const MARKER = /\d+ earlier messages were summarised/;

describeInBrowser("a long chat's summary", () => {
  test("is a marker that opens: during the run, after a reload, and for a teammate", async () => {
    const notes = `${NOTES} <img src=x> [a link](https://example.com)`;
    const { tenant, thread, page } = await longChat([
      { text: notes },
      { text: "Still", hangsAt: "finish_reason" },
    ]);
    await send(page, "and now?");
    await page.getByText("Still").waitFor();
    expect(await opened(page, MARKER)).toContain(notes);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.reload();
    expect(await opened(page, MARKER)).toContain(RULE);

    await tenant.ok("PUT", `/threads/${thread}/share`);
    const reader = await openAs(await newMember(tenant, "viewer"));
    await reader.getByRole("navigation").first().waitFor();
    await reader.goto(`/app/threads/${thread}`);
    expect(await opened(reader, MARKER)).toContain(NOTES);
  });

  test("says that it is being made", async () => {
    const { page } = await longChat([{ text: NOTES, hangsAt: "finish_reason" }]);
    await send(page, "and now?");
    await page.getByText("Summarising earlier messages…").waitFor();
    expect(await page.getByText(NOTES).count()).toBe(0);
    await page.getByRole("button", { name: "Stop" }).click();
  });

  test("that failed is said so, below the answer too", async () => {
    const { page } = await longChat([refusal(400, "Not today."), { text: "ok" }]);
    await chat(page, "and now?");
    await page.getByRole("status").getByText("Earlier turns are missing").waitFor();
    expect(await opened(page, /Earlier turns are missing/)).toMatch(/Not today.*do NOT touch db-1/s);
  });
});
