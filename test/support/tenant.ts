import { randomUUID } from "node:crypto";
import { Client } from "@langchain/langgraph-sdk";
import { inject } from "vitest";
import { requestsFor } from "./scripted-model.ts";

export const shared = () => inject("shared");

/** What the shared model was sent in answer to one user message. */
export const modelRequests = (question) => requestsFor(shared().modelUrl, question);

export const ask = (content, options = {}) => ({
  input: { messages: [{ role: "user", content }] },
  ...options,
});

/** A message's content, with a file attached. */
export const attach = ({ id }, text) => [
  { type: "text", text },
  { type: "file", file_id: id },
];

export const withApproval = (approval) => ({ config: { configurable: { approval } } });

export const decide = (...decisions) => ({ command: { resume: { decisions } } });

export const typesOf = ({ messages }) => messages.map(({ type }) => type);

export const textsOf = ({ messages }) => messages.map(({ content }) => content);

export const resultsOf = ({ messages }) =>
  messages.filter(({ type }) => type === "tool").map(({ content }) => JSON.parse(content));

export const dataOf = (events, name) => events.filter(({ event }) => event === name).map(({ data }) => data);

export const streamedText = (events) =>
  dataOf(events, "messages")
    .map(([chunk]) => (chunk.type === "ai" ? chunk.content : ""))
    .join("");

/** Calls a server as the holder of one key, through the stock SDK or by plain HTTP. */
export function connect(url, key, always = {}) {
  const sdk = new Client({
    apiUrl: url,
    apiKey: key ?? null,
    defaultHeaders: always,
    callerOptions: { maxRetries: 0 },
  });

  async function request(method, path, body, headers = {}) {
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      headers: { ...(key && { "x-api-key": key }), ...always, ...headers },
      body: isRaw ? body : JSON.stringify(body),
      redirect: "manual",
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** The body of a request that must succeed. */
  async function ok(method, path, body, headers) {
    const reply = await request(method, path, body, headers);
    if (reply.status >= 300)
      throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  const newThread = async (fields) => (await sdk.threads.create(fields)).thread_id;

  return {
    url,
    key,
    sdk,
    request,
    ok,
    newThread,
    /** Sends one message, in a new thread unless one is given, and waits for the run. */
    async turn(content, { thread, agent = "core", ...options } = {}) {
      const id = thread ?? (await newThread());
      const reply = await request("POST", `/threads/${id}/runs/wait`, {
        assistant_id: agent,
        ...ask(content),
        ...options,
      });
      if (reply.status !== 200) throw new Error(`${reply.status} ${JSON.stringify(reply.body)}`);
      return { ...reply.body, thread: id, runId: reply.headers.get("content-location").split("/").at(-1) };
    },
    /** Starts a streamed run, reads until `enough(events)`, then hangs up. */
    async startAndLeave(thread, content, enough = (events) => streamedText(events) !== "", options = {}) {
      const hangUp = new AbortController();
      const events = [];
      const payload = ask(content, {
        streamMode: ["messages-tuple", "tools"],
        signal: hangUp.signal,
        ...options,
      });
      for await (const part of sdk.runs.stream(thread, "core", payload)) {
        events.push(part);
        if (enough(events)) break;
      }
      hangUp.abort();
      return { runId: events[0].data.run_id, events };
    },
    audit: async (query) => (await ok("GET", `/audit/events?${new URLSearchParams(query)}`)).items,
    usage: async (runId) => (await ok("GET", `/usage?run_id=${runId}`)).items,
    tableNames: async () => (await ok("GET", "/tables")).items.map(({ name }) => name),
  };
}

/** A fresh tenant with the sample lab, on the shared server unless another is given. */
export async function newTenant(fields = {}, { url, operatorKey } = shared()) {
  const tenant = { name: "Test", credits: 1_000_000, sample_data: true, ...fields };
  const { id, api_key } = await connect(url, operatorKey).ok("POST", "/operator/tenants", tenant);
  return { id, ...connect(url, api_key) };
}

/** The sample lab's tables, in order, less those that are named. */
export const sampleTablesBut = (...dropped) =>
  [
    "netops.bgp_sessions",
    "netops.collections",
    "netops.devices",
    "netops.interfaces",
    "netops.show_bgp_summary",
    "netops.show_cdp_neighbors_detail",
    "netops.show_interfaces",
    "netops.show_ip_bgp_summary",
    "netops.show_lldp_neighbors",
    "netops.show_version",
    "netops.topology_links",
    "sample.sales",
  ].filter((name) => !dropped.includes(name));

export const cookieOf = (response) => response.headers.get("set-cookie").split(";")[0];

/** Calls a server with the session cookie that a response has set. */
export const browserOf = (response, url = shared().url) =>
  connect(url, undefined, { cookie: cookieOf(response) });

export const operatorOf = ({ url, operatorKey } = shared()) => connect(url, operatorKey);

export const PASSWORD = "correct horse battery";

export const newEmail = () => `${randomUUID()}@example.com`;

/** Someone with no key or cookie, at an address of their own, so that no test uses up another's tries. */
export const stranger = (url = shared().url) => connect(url, undefined, { "cf-connecting-ip": randomUUID() });

export const tokenOf = ({ url }) => new URL(url).hash.slice(1);

/** Invites someone new, who joins and makes a key. `browser` is the same person's session. */
export async function newMember(tenant, role = "member") {
  const token = tokenOf(await tenant.ok("POST", "/invitations", { role }));
  const email = newEmail();
  const joined = await stranger(tenant.url).request("POST", "/auth/join", {
    token,
    email,
    password: PASSWORD,
  });
  const browser = browserOf(joined, tenant.url);
  const { api_key, id } = await browser.ok("POST", "/keys", { name: "Test" });
  return { ...connect(tenant.url, api_key), browser, email, userId: joined.body.user_id, keyId: id };
}
