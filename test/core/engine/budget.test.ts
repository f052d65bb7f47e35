import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { script } from "../../support/scripted-model.ts";
import { modelRequests, newTenant } from "../../support/tenant.ts";

const tenant = await newTenant({ sample_data: false });
const ids = (await tenant.ok("GET", "/agents")).map(({ id }) => id);

/** The shared server has no search provider, so that tool is never among those sent. */
const WEB_SEARCH_TOKENS = 100;

test.each(ids)("%s's prompt and tools are under 3,000 tokens", async (agent) => {
  const question = script("ok");
  await tenant.turn(question, { agent });
  const [{ body }] = await modelRequests(question);
  expect(
    encode(body.messages[0].content + JSON.stringify(body.tools)).length + WEB_SEARCH_TOKENS,
  ).toBeLessThan(3000);
});
