import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { ask, newTenant, withApproval } from "../support/tenant.ts";
import { TINY_MODEL } from "./programs.ts";
import { API_KEY, startLlamaServer, WINDOW } from "./servers.ts";

let llama;
let server;

beforeAll(async () => {
  llama = await startLlamaServer(TINY_MODEL);
  server = await startServer();
});

afterAll(async () => {
  await Promise.all([server?.dispose(), llama?.dispose()]);
  expect(server.process.output).not.toContain("unexpected_error");
});

/** An agent with a short prompt, since the model reads only some tens of tokens a second. */
const BRIEF = {
  "MANIFEST.yaml": "id: brief\nname: Brief\ndescription: Answers briefly.\nversion: 1.0.0\n",
  "PROMPT.md": "Answer in a few words. You need no tool.",
};

async function ownTeam() {
  const team = await newTenant({ private_network: true, sample_data: false }, server);
  await team.ok("POST", "/packages", { files: BRIEF });
  const use = (provider, more) =>
    team.ok("PUT", "/provider", {
      provider,
      model: "smollm2",
      base_url: llama.url,
      api_key: API_KEY,
      ...more,
    });
  return { ...team, use };
}

test.each(["custom", "openai", "anthropic"])(
  "as %s, it states its window, calls a tool and takes the result",
  async (provider) => {
    const team = await ownTeam();
    expect((await team.use(provider)).context_tokens).toBe(WINDOW);
    expect(await team.ok("POST", "/provider/test")).toEqual({
      ok: true,
      message: expect.any(String),
      duration_ms: expect.any(Number),
    });
    const calls = (await team.ok("GET", "/usage")).items;
    expect(calls).toMatchObject(Array(2).fill({ outcome: "success", estimated: false }));
    for (const { input_tokens, output_tokens } of calls)
      expect([input_tokens > 100, output_tokens > 0]).toEqual([true, true]);
  },
);

test("one thread, with a tool call in its past, goes on through all three APIs", async () => {
  const team = await ownTeam();
  const { thread } = await team.turn("/sql SELECT 6 * 7", { agent: "brief" });
  let sent = 100;
  // The Messages API is always given a limit on the reply, which wins over the server's. So it comes last.
  for (const provider of ["custom", "openai", "anthropic"]) {
    await team.use(provider, { context_tokens: 2000 });
    const { run_id } = await team.sdk.runs.create(thread, "brief", ask("Say hello.", withApproval("all")));
    // What so small a model does next is anyone's guess, so only its first reply is waited for.
    await expect.poll(() => team.usage(run_id), { timeout: 300_000, interval: 250 }).not.toEqual([]);
    await team.request("POST", `/threads/${thread}/runs/${run_id}/cancel?wait=1`);
    const [first] = await team.usage(run_id);
    expect(first).toMatchObject({ provider, outcome: "success", estimated: false });
    expect(first.input_tokens, provider).toBeGreaterThan(sent);
    sent = first.input_tokens;
  }
});

test("its refusal of a prompt that is longer than we estimated is understood", async () => {
  const team = await ownTeam();
  await team.use("custom");
  // Each digit is a token to this model, and a quarter of one to our estimate.
  const { __error__ } = await team.turn("7".repeat(WINDOW + 500), { agent: "brief" });
  expect(__error__).toMatchObject({
    error: "context_overflow",
    message: expect.stringContaining("--ctx-size"),
  });
});
