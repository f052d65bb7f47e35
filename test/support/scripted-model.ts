// An OpenAI-compatible server for tests. The last user message is its script; see `script`.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * A user message that scripts the model's replies, one for each step of the turn. After the last, the
 * model answers with the tool results that it was given. Any other message is answered "echo: <message>",
 * except that the doctor gets its tool call.
 *
 *   "some text"                         say this
 *   { words: 40, delayMs: 20 }          say "w1 w2 … w40", a word at a time
 *   { reasoning, text }                 think, then say
 *   { calls: [[tool, args], …] }        call tools; a string for `args` is sent as it is
 *   { deltas: […], finish, usage }      stream exactly these deltas; `usage: null` sends none
 *   { status, body, headers, times }    fail; with `times`, only that often before the rest of the step
 *   { …, maxMessages }                  report a context overflow for a longer request
 *   { raw, contentType }                send exactly this body
 *   { …, ending: "hang" | "cut" }         go silent, or drop the connection, in place of ending
 *
 * <AUTHORIZATION> anywhere in a step stands for that header of the request.
 */
export const script = (...steps) => `@replies ${JSON.stringify({ steps, id: randomUUID() })}`;

/** A step that makes one tool call. */
export const call = (tool, args = {}) => ({ calls: [[tool, args]] });

export const words = (count) => Array.from({ length: count }, (_, i) => `w${i + 1}`).join(" ");

const textOf = (content) =>
  Array.isArray(content) ? content.map(({ text = "" }) => text).join("") : content;

/** A message's text, less the block that says when it was sent. */
export const saidIn = (message) =>
  String(textOf(message?.content)).replace(/^<context>.*?<\/context>\n?/s, "");

/** Core is handed its task below the conversation, and a specialist may be below the user's words. */
const questionIn = (messages) =>
  saidIn(messages.findLast(({ role }) => role === "user")).replace(
    /^(The conversation with \S+|What the user has said) so far.*\nYour task:\n/s,
    "",
  );

/** Whether a request, in any of the three APIs, asks for a summary of earlier turns. */
export const isForSummary = ({ messages, system, instructions }) =>
  String(textOf(instructions ?? system ?? messages[0].content)).startsWith("You write the summary");

function stepFor({ messages, tools }, scripts) {
  const at = messages.findLastIndex(({ role }) => role === "user");
  const question = questionIn(messages);
  if (tools?.[0].function.name === "get_status" && at === messages.length - 1)
    return call("get_status", { device: "R1" });
  if (isForSummary({ messages })) return { text: "The scripted summary." };
  const scripted = /@replies (\{.*\})/s.exec(scripts[question] ?? question);
  if (!scripted) return { text: `echo: ${question.slice(0, 200)}` };
  const turn = messages.slice(at + 1);
  const step = JSON.parse(scripted[1]).steps[turn.filter(({ role }) => role === "assistant").length];
  const results = turn.filter(({ role }) => role === "tool").map(({ content }) => content);
  return typeof step === "object" ? step : { text: step ?? results.join("\n") };
}

function deltasOf(step) {
  const calls = (step.calls ?? []).flatMap(([name, args], index) => {
    const text = typeof args === "string" ? args : JSON.stringify(args);
    const id = `call_${randomUUID().slice(0, 8)}`;
    return [
      { tool_calls: [{ index, id, type: "function", function: { name, arguments: text.slice(0, 3) } }] },
      { tool_calls: [{ index, function: { arguments: text.slice(3) } }] },
    ];
  });
  return [
    ...(step.deltas ?? []),
    ...(step.reasoning ? [{ reasoning_content: step.reasoning }] : []),
    ...(step.words ? words(step.words).split(/(?= )/) : []).map((content) => ({ content })),
    ...(step.text ? [{ content: step.text }] : []),
    ...calls,
  ];
}

async function stream(response, step) {
  const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const deltas = deltasOf(step);
  for (const delta of deltas) {
    if (step.delayMs) await sleep(step.delayMs);
    if (response.destroyed) return;
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
  }
  if (step.ending === "hang") return;
  if (step.ending === "cut") return sleep(50).then(() => response.destroy());
  send({
    choices: [{ index: 0, delta: {}, finish_reason: step.finish ?? (step.calls ? "tool_calls" : "stop") }],
  });
  const { usage = { prompt_tokens: 100, completion_tokens: deltas.length } } = step;
  if (usage) send({ choices: [], usage });
  response.end("data: [DONE]\n\n");
}

/** Refuses what strict providers refuse: a call without its result, or a result without its call. */
function pairingFault(messages) {
  let open = [];
  for (const message of [...messages, { role: "end" }]) {
    if (message.role === "tool") {
      if (!open.includes(message.tool_call_id)) return `no call for result ${message.tool_call_id}`;
      open = open.filter((id) => id !== message.tool_call_id);
    } else if (open.length > 0) return `no result for call ${open[0]}`;
    else open = (message.tool_calls ?? []).map(({ id }) => id);
  }
}

/** `scripts` maps a question to its `script`, for a test that must ask in ordinary words. */
export async function startScriptedModel(scripts = {}) {
  const requests = [];
  const sendJson = (response, status, body, headers = {}) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

  const server = createServer(async (request, response) => {
    if (request.url.endsWith("/models")) return sendJson(response, 200, { data: [{ id: "scripted" }] });
    if (request.method === "GET") return sendJson(response, 404, {});
    // A run can be cancelled while its request is still on the way.
    const body = await json(request).catch(() => undefined);
    if (!body) return response.destroy();
    if (request.url === "/requests") {
      return sendJson(
        response,
        200,
        requests.filter(({ question }) => question === body.question),
      );
    }

    const question = questionIn(body.messages);
    const entry = { question, body, headers: request.headers, at: Date.now(), aborted: false };
    const isRepeat = (other) =>
      other.question === question && other.body.messages.length === body.messages.length;
    const earlier = requests.filter(isRepeat).length;
    requests.push(entry);
    response.on("close", () => {
      entry.aborted = !response.writableEnded;
    });

    const fault = pairingFault(body.messages);
    if (fault) return sendJson(response, 400, { error: { message: fault } });
    const step = JSON.parse(
      JSON.stringify(stepFor(body, scripts)).replaceAll("<AUTHORIZATION>", request.headers.authorization),
    );
    if (step.maxMessages < body.messages.length) {
      return sendJson(response, 400, {
        error: { message: "This model's maximum context length is exceeded" },
      });
    }
    if (step.status && earlier < (step.times ?? Number.POSITIVE_INFINITY)) {
      return sendJson(
        response,
        step.status,
        step.body ?? { error: { message: "scripted failure" } },
        step.headers,
      );
    }
    if (step.raw === undefined) return stream(response, step);
    response.writeHead(200, { "content-type": step.contentType ?? "text/event-stream" }).end(step.raw);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}

/** What the model at `modelUrl` was sent in answer to one user message, oldest first. */
export async function requestsFor(modelUrl, question) {
  const response = await fetch(new URL("/requests", modelUrl), {
    method: "POST",
    body: JSON.stringify({ question }),
  });
  return response.json();
}
