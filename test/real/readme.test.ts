import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startAsIn } from "../support/readme.ts";
import { connect, dataOf, resultsOf, streamedText, textsOf } from "../support/tenant.ts";
import { ABLE_MODEL } from "./programs.ts";
import { API_KEY, startLlamaServer } from "./servers.ts";

test("the README's commands answer `list devices` through execute_sql: streamed, metered and audited", async () => {
  const llama = await startLlamaServer(ABLE_MODEL);
  onTestFinished(() => llama.dispose());
  // A price, so that the calls are charged.
  const settings = { SIGNALBOX_MODEL_KEY: API_KEY, SIGNALBOX_MODEL_PRICE: "1,2" };
  const { url, data, commands, shell } = await startAsIn("README.md", llama.url, settings);
  const owner = connect(url, readFileSync(join(data, "auth_token"), "utf8").trim());
  const before = await owner.ok("GET", "/credits");
  const cli = shell(commands[0]);
  expect(await cli.exited, cli.output).toBe(0);

  const [{ thread_id, values }] = await owner.sdk.threads.search();
  const hostnames = ["R1", "R2", "R3", "R4", "SW1", "SW2"];
  expect(values.messages[1].tool_calls.map(({ name }) => name)).toEqual(["execute_sql"]);
  expect(resultsOf(values)[0].rows.flat()).toEqual(expect.arrayContaining(hostnames));
  for (const hostname of hostnames) expect(textsOf(values).at(-1)).toContain(hostname);

  const [{ run_id }] = await owner.sdk.runs.list(thread_id);
  const events = await Array.fromAsync(owner.sdk.runs.joinStream(thread_id, run_id, { lastEventId: "0" }));
  expect(streamedText(events)).toContain(textsOf(values).at(-1));
  expect(
    dataOf(events, "messages").filter(([{ type, content }]) => type === "ai" && content).length,
  ).toBeGreaterThan(5);

  const [first, second] = await owner.usage(run_id);
  expect([first, second]).toMatchObject(Array(2).fill({ outcome: "success", estimated: false }));
  expect(second.cached_tokens).toBeGreaterThan(first.input_tokens * 0.9);
  expect(first.credits).toBeCloseTo((first.input_tokens + 2 * first.output_tokens) / 500);
  expect(before.balance - (await owner.ok("GET", "/credits")).balance).toBeCloseTo(
    first.credits + second.credits,
  );
  expect((await owner.audit({ thread_id })).map(({ event_type }) => event_type)).toEqual([
    "user_input_received",
    "agent_routed",
    "model_call",
    "tool_call",
    "model_call",
    "assistant_output_final",
  ]);
});
