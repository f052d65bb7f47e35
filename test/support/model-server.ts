// A provider that answers each call as a test tells it to, in any of the three APIs.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { newTenant } from "./tenant.ts";

export const refusal = (status, message, fields) => ({ status, body: { error: { message, ...fields } } });

/** Each of these gives the events of one reply. `call` is `[id, name, args]`. */
export const replies = {
  chat: ({
    text,
    reasoning,
    call,
    finish = call ? "tool_calls" : "stop",
    usage = { prompt_tokens: 50, completion_tokens: 5 },
  }) => [
    { choices: [{ delta: { content: text, reasoning_content: reasoning } }] },
    ...(call
      ? [
          {
            choices: [
              {
                delta: {
                  tool_calls: [
                    {
                      index: 0,
                      id: call[0],
                      function: { name: call[1], arguments: JSON.stringify(call[2]) },
                    },
                  ],
                },
              },
            ],
          },
        ]
      : []),
    { choices: [{ delta: {}, finish_reason: finish }], usage },
  ],

  responses({ text, reasoning, call, cut, usage = { input_tokens: 50, output_tokens: 5 } }) {
    const items = [
      reasoning && [{ type: "reasoning", id: "rs_1", summary: [], encrypted_content: reasoning }],
      text && [
        {
          type: "message",
          id: "msg_1",
          role: "assistant",
          content: [{ type: "output_text", text, annotations: [] }],
        },
        { type: "response.output_text.delta", delta: text },
      ],
      call && [
        {
          type: "function_call",
          id: "fc_1",
          call_id: call[0],
          name: call[1],
          arguments: JSON.stringify(call[2]),
        },
        { type: "response.function_call_arguments.delta", delta: JSON.stringify(call[2]) },
      ],
    ].filter(Boolean);
    const status = cut ? "incomplete" : "completed";
    return [
      ...items.flatMap(([item, ...deltas], output_index) => [
        {
          type: "response.output_item.added",
          output_index,
          item: { ...item, arguments: "", encrypted_content: "" },
        },
        ...deltas.map((delta) => ({ ...delta, output_index, item_id: item.id })),
        { type: "response.output_item.done", output_index, item },
      ]),
      { type: `response.${status}`, response: { status, incomplete_details: cut && { reason: cut }, usage } },
    ];
  },

  messages({ text, reasoning, call, stop = call ? "tool_use" : "end_turn", usage = { input_tokens: 50 } }) {
    const blocks = [
      reasoning && [
        { type: "thinking", thinking: "", signature: "" },
        { type: "thinking_delta", thinking: reasoning },
        { type: "signature_delta", signature: `signed ${reasoning}` },
      ],
      text && [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ],
      call && [
        { type: "tool_use", id: call[0], name: call[1], input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call[2]) },
      ],
    ].filter(Boolean);
    return [
      { type: "message_start", message: { usage: { ...usage, output_tokens: 1 } } },
      { type: "ping" },
      ...blocks.flatMap(([content_block, ...deltas], index) => [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      {
        type: "message_delta",
        delta: { stop_reason: stop },
        usage: { input_tokens: null, output_tokens: 5 },
      },
      { type: "message_stop" },
    ];
  },
};

/**
 * Calls take the `answers` in turn, and the last one stays. An answer is the argument of `replies`, a `refusal`,
 * a list of events, or a function from the request's body to one of those. `pages` are what GET gives, by path.
 * An answer with `hangsAt` goes silent before the first event whose JSON has that text.
 */
export async function startModelServer(answers, pages = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const { url: path, method, headers } = request;
    const sent = await text(request);
    const sendJson = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (method === "GET") return sendJson(path in pages ? 200 : 404, pages[path] ?? {});

    const body = JSON.parse(sent);
    const planned = answers[Math.min(calls.push({ path, headers, body }), answers.length) - 1];
    const answer = typeof planned === "function" ? planned(body) : planned;
    if (answer.status) return sendJson(answer.status, answer.body);
    const events = Array.isArray(answer) ? answer : (replies[path.split("/").at(-1)] ?? replies.chat)(answer);
    response.writeHead(200, { "content-type": "text/event-stream" });
    const silentFrom = events.findIndex(
      (event) => answer.hangsAt && JSON.stringify(event).includes(answer.hangsAt),
    );
    response[silentFrom === -1 ? "end" : "write"](
      events
        .slice(0, silentFrom === -1 ? undefined : silentFrom)
        .map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
        .join(""),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, calls, pages };
}

export const OWN_KEY = "the-teams-own-key";

/** A new tenant whose own model is such a server. `use` changes its settings. */
export async function teamOn(settings, answers, pages) {
  const server = await startModelServer(answers, pages);
  const tenant = await newTenant({ private_network: true, sample_data: false });
  const use = (changes) =>
    tenant.ok("PUT", "/provider", {
      provider: "custom",
      model: "m",
      base_url: server.url,
      api_key: OWN_KEY,
      ...settings,
      ...changes,
    });
  await use();
  return { ...server, tenant, use };
}
