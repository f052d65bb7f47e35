import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { corpusFiles, readCorpus } from "../support/corpus.ts";
import { saidIn } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { connect } from "../support/tenant.ts";

const EXPECTED = JSON.parse(readCorpus("provider-streams", "expected.json"));

/** Plays the recording that the user's message names, in pieces that split lines and characters. */
const provider = createServer(async (request, response) => {
  if (request.method === "GET") return response.writeHead(404).end();
  const name = saidIn((await json(request)).messages.at(-1));
  // After a recorded tool call, the conversation goes on. Refusing ends it.
  if (!/^[\w.-]+$/.test(name)) return response.writeHead(400).end();
  if (name.endsWith(".json")) {
    const { status, body } = JSON.parse(readCorpus("provider-replies", name));
    return response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }
  const text = readCorpus("provider-streams", name);
  const framed = name.endsWith(".sse")
    ? text
    : `${text.trim().replace(/^.+$/gm, "data: $&\n")}\ndata: [DONE]\n\n`;
  const bytes = Buffer.from(framed);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (let at = 0; at < bytes.length; at += 211) {
    await new Promise((resolve) => response.write(bytes.subarray(at, at + 211), resolve));
  }
  response.end();
});

let server;
let owner;

beforeAll(async () => {
  await once(provider.listen(0, "127.0.0.1"), "listening");
  server = await startServer({
    env: { SIGNALBOX_MODEL_URL: `http://127.0.0.1:${provider.address().port}/v1` },
  });
  owner = connect(server.url, server.ownerKey);
});

afterAll(async () => {
  await server.dispose();
  provider.close().closeAllConnections();
});

/** Runs a recording, and gives the model's message from the state, since the run may fail at the next step. */
async function play(name) {
  const values = await owner.turn(name);
  const state = await owner.sdk.threads.getState(values.thread);
  return {
    failure: values.__error__,
    reply: state.values.messages[1],
    usage: (await owner.usage(values.runId))[0],
  };
}

test.each(Object.entries(EXPECTED))("%s", async (name, expected) => {
  const { failure, reply, usage } = await play(name);
  if (expected.error) expect(failure.message).toContain(expected.error.message);
  else {
    expect(reply.content).toBe(expected.text);
    expect(reply.additional_kwargs.reasoning_content ?? "").toBe(expected.reasoning);
    expect(reply.response_metadata.finish_reason).toBe(expected.finish_reason);
    expect(reply.tool_calls).toEqual(
      expected.tool_calls.map(({ id, name, arguments_parsed }) => ({
        type: "tool_call",
        id,
        name,
        args: arguments_parsed,
      })),
    );
  }
  const { prompt_tokens, total_tokens, prompt_tokens_details } = expected.usage ?? {};
  expect(usage).toMatchObject(
    expected.usage
      ? {
          input_tokens: prompt_tokens,
          output_tokens: total_tokens - prompt_tokens,
          cached_tokens: prompt_tokens_details?.cached_tokens ?? 0,
          estimated: false,
        }
      : { estimated: true },
  );
});

test.each(corpusFiles("provider-replies"))("%s", async (name) => {
  const { status, body } = JSON.parse(readCorpus("provider-replies", name));
  const { failure, reply } = await play(name);
  if (status === 200) {
    expect(reply.tool_calls).toMatchObject([
      { name: body.choices[0].message.tool_calls[0].function.name, id: expect.stringMatching(/./) },
    ]);
    return;
  }
  expect(failure.message).toMatch(
    status === 401 ? /refused the API key/ : /too long for the model's context/,
  );
  expect(failure.message).toContain((body.detail ?? body.error.message).slice(0, 15));
});
