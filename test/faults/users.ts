// People who keep talking whatever happens, and note what the server acknowledged.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sumBy } from "es-toolkit";
import { call, script } from "../support/scripted-model.ts";
import { ask, decide } from "../support/tenant.ts";
import { dice } from "./dice.ts";

const RETRY_MS = 100;
const SLOWLY = { words: 10, delayMs: 20 };

/** Repeats a request, under one Idempotency-Key, for as long as the server is away. */
async function insist({ tenant, abandoned }, method, path, body, alsoFine) {
  const headers = { "idempotency-key": randomUUID() };
  for (; ; await sleep(RETRY_MS, undefined, { signal: abandoned })) {
    const reply = await tenant.request(method, path, body, headers).catch(() => undefined);
    if (!reply) continue;
    if (reply.status < 300 || reply.status === alsoFine) return reply.body;
    throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
  }
}

async function openConversation(user, kind) {
  const thread = randomUUID();
  const request = (method, path, ...rest) => insist(user, method, `/threads/${thread}${path}`, ...rest);
  await insist(user, "POST", "/threads", { thread_id: thread, if_exists: "do_nothing" });
  const conversation = {
    kind,
    tenant: user.tenant,
    thread,
    /** Each acknowledged message, with its run and the answer that the model has for it. */
    sent: [],
    request,
    async say(...steps) {
      const answer = `answer ${randomUUID()}`;
      const text = script(...steps, {
        deltas: answer.split(/(?=-)/).map((content) => ({ content })),
        delayMs: 20,
      });
      const { run_id } = await request("POST", "/runs", { assistant_id: "core", ...ask(text) });
      conversation.sent.push({ text, answer, runId: run_id });
      return run_id;
    },
    join: (runId) => request("GET", `/runs/${runId}/join`),
    turn: async (...steps) => conversation.join(await conversation.say(...steps)),
  };
  return conversation;
}

export async function write(conversation, type) {
  const body = { name: conversation.thread };
  const paused = await conversation.turn(
    call("api_request", { service: "svc", method: "POST", path: "/devices/", body }),
  );
  if (!paused.__interrupt__) return;
  // As from two tabs. One of them is told that nothing waits.
  const replies = await Promise.all(
    [1, 2].map(() => conversation.request("POST", "/runs", decide({ type }), 409)),
  );
  conversation.decided = replies
    .filter(({ run_id }) => run_id)
    .map(({ run_id }) => ({ type, runId: run_id }));
  await conversation.join(conversation.decided[0].runId);
}

export const SQL = call("execute_sql", { sql: "SELECT 6 * 7" });
export const CODE = call("execute_in_sandbox", { language: "javascript", code: "console.log(6 * 7)" });

const CONVERSATIONS = {
  async plain(conversation) {
    await conversation.turn();
    await conversation.turn();
  },
  sql: (conversation) => conversation.turn(SQL, SQL),
  code: (conversation) => conversation.turn(CODE),
  subAgents: (conversation) =>
    conversation.turn({
      calls: [script(SQL, SLOWLY), script(SLOWLY)].map((task) => ["ask_agent", { agent: "netops", task }]),
    }),
  async queued(conversation) {
    await conversation.say(SQL);
    await conversation.say();
    await conversation.turn();
  },
  async cancelled(conversation, { below }) {
    const runId = await conversation.say({ ...SQL, ...SLOWLY });
    await sleep(below(300));
    await conversation.request("POST", `/runs/${runId}/cancel`, undefined, 409);
    await conversation.turn();
  },
  // Nobody asks after these runs, so after a crash only their alarm can finish them.
  unattended: (conversation) => conversation.say({ ...SQL, ...SLOWLY, words: 50 }),
  approvedWrite: (conversation) => write(conversation, "approve"),
  rejectedWrite: (conversation) => write(conversation, "reject"),
};

export const KINDS = Object.keys(CONVERSATIONS);

/** Starts one user for each kind of conversation, who goes on to others at random. */
export function startUsers(tenants, abandoned) {
  const conversations = [];
  let isOver = false;

  async function open(tenant, kind) {
    const conversation = await openConversation({ tenant, abandoned }, kind);
    conversations.push(conversation);
    return conversation;
  }

  const talking = Promise.all(
    KINDS.map(async (first) => {
      const own = dice(first);
      for (let kind = first; !isOver; kind = own.pick([first, ...KINDS])) {
        await CONVERSATIONS[kind](await open(own.pick(tenants), kind), own);
      }
    }),
  );
  return {
    conversations,
    open,
    acknowledged: () => sumBy(conversations, ({ sent }) => sent.length),
    /** Rejects as soon as a user gets an answer that no fault excuses. */
    talking,
    finish() {
      isOver = true;
      return talking;
    },
  };
}
