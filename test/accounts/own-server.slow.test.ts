import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { afterAll, beforeAll, expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { freePort, startServer } from "../support/server.ts";
import {
  ask,
  connect,
  modelRequests,
  newEmail,
  newMember,
  newTenant,
  operatorOf,
  PASSWORD,
  shared,
  stranger,
  textsOf,
  tokenOf,
} from "../support/tenant.ts";

// What depends on a server's settings, or on restarting it.

let server;
let settings;
let identityProvider;

beforeAll(async () => {
  const issuer = `http://127.0.0.1:${await freePort()}`;
  settings = {
    SIGNALBOX_MODEL_URL: shared().modelUrl,
    SIGNALBOX_MODEL_PRICE: "0.4,1.2",
    SIGNALBOX_MASTER_SECRET: "first",
    SIGNALBOX_OIDC_ISSUER: issuer,
    SIGNALBOX_OIDC_CLIENT_ID: "signalbox",
    SIGNALBOX_OIDC_CLIENT_SECRET: "client secret",
    SIGNALBOX_OIDC_NAME: "Example ID",
  };
  server = await startServer({ env: settings });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "signalbox",
        client_secret: "client secret",
        redirect_uris: [`${server.url}/auth/callback/oidc`],
      },
    ],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: true, name: "Pat" }),
    }),
  });
  identityProvider = createServer(provider.callback()).listen(new URL(issuer).port, "127.0.0.1");
  await once(identityProvider, "listening");
});

afterAll(async () => {
  identityProvider?.close().closeAllConnections();
  await server?.dispose();
});

const setService = (changes) => operatorOf(server).ok("PATCH", "/operator/settings", changes);

/** Follows single sign-on as a browser would, through the provider's own forms, as far as the web app. */
async function signOn(login, query = "", tamper = (url) => url) {
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  let [url, body] = [`${server.url}/auth/sso${query}`];
  while (!url.startsWith(`${server.url}/app/`)) {
    const response = await fetch(tamper(url), {
      method: body ? "POST" : "GET",
      body,
      headers: { cookie: cookie() },
      redirect: "manual",
    });
    for (const line of response.headers.getSetCookie()) jar.set(.../^(.*?)=([^;]*)/.exec(line).slice(1));
    const text = await response.text();
    const prompt = /name="prompt" value="(\w+)"/.exec(text)?.[1];
    if (!prompt && !response.headers.has("location"))
      throw new Error(`${response.status} from ${url}: ${text}`);
    body = prompt && new URLSearchParams({ prompt, login, password: "any" });
    url = new URL(response.headers.get("location") ?? url, url).href;
  }
  return {
    error: new URL(url).searchParams.get("error"),
    ...connect(server.url, undefined, { cookie: cookie() }),
  };
}

test("a new server is closed to strangers, by password and by single sign-on, and an invitation opens it", async () => {
  const visitor = stranger(server.url);
  const email = newEmail();
  expect((await visitor.ok("GET", "/auth/options")).sign_up).toBe(false);
  const signUp = await visitor.request("POST", "/auth/sign-up", {
    email,
    password: PASSWORD,
    tenant_name: "T",
  });
  expect([signUp.status, (await signOn(email)).error]).toEqual([403, "sso_no_team"]);
  expect((await operatorOf(server).request("POST", "/operator/password-resets", { email })).status).toBe(404);

  const tenant = await newTenant({ sample_data: false }, server);
  const query = `?invitation=${tokenOf(await tenant.ok("POST", "/invitations", { email }))}`;
  expect((await signOn(newEmail(), query)).error).toBe("sso_invitation");
  expect((await (await signOn(email, query)).ok("GET", "/me")).tenant.id).toBe(tenant.id);
});

test("single sign-on makes a tenant, finds it again, and accepts an invitation", async () => {
  await setService({ sign_up: true });
  expect(await stranger(server.url).ok("GET", "/auth/options")).toEqual({ sign_up: true, sso: "Example ID" });
  const email = newEmail();
  const me = await (await signOn(email)).ok("GET", "/me");
  expect(me).toMatchObject({ email, email_verified: true, name: "Pat", role: "owner", signed_in_by: "sso" });
  const again = await signOn(email);
  expect(await again.ok("GET", "/me")).toEqual(me);

  const key = connect(server.url, (await again.ok("POST", "/keys", { name: "k" })).api_key);
  expect((await key.request("PUT", "/me/credentials", { email, password: PASSWORD })).status).toBe(403);

  const tenant = await newTenant({ sample_data: false }, server);
  const invited = await signOn(email, `?invitation=${tokenOf(await tenant.ok("POST", "/invitations"))}`);
  expect(await invited.ok("GET", "/me")).toMatchObject({
    user_id: me.user_id,
    role: "member",
    tenant: { id: tenant.id },
  });
});

test("single sign-on neither opens nor is blocked by a password account with its address, and vouches for only its own", async () => {
  const squatter = await newMember(await newTenant({ sample_data: false }, server));
  const { email } = squatter;
  const holder = await signOn(email);
  const me = await holder.ok("GET", "/me");
  expect([me.email_verified, me.user_id === squatter.userId]).toEqual([true, false]);
  expect((await squatter.ok("GET", "/me")).email_verified).toBe(false);
  const late = { email, password: "another long password", tenant_name: "T" };
  expect((await stranger(server.url).request("POST", "/auth/sign-up", late)).status).toBe(409);

  expect((await holder.ok("PUT", "/me/credentials", { name: "Sam" })).email_verified).toBe(true);
  await holder.ok("PUT", "/me/credentials", { email: newEmail() });
  expect(await (await signOn(email)).ok("GET", "/me")).toMatchObject({
    user_id: me.user_id,
    email_verified: false,
  });
});

test("single sign-on refuses an answer to another request", async () => {
  const otherState = (url) =>
    url.includes("/callback/") ? url.replace(/state=[^&]+/, "state=another") : url;
  const attempt = await signOn(newEmail(), "", otherState);
  expect([attempt.error, (await attempt.request("GET", "/me")).status]).toEqual(["sso", 401]);
});

test("the operator sets the starting credits and the top-up link, and can close sign-up", async () => {
  const signUp = () =>
    stranger(server.url).request("POST", "/auth/sign-up", {
      email: newEmail(),
      password: PASSWORD,
      tenant_name: "T",
    });
  const top_up_url = "https://pay.example/top-up";
  await setService({ sign_up: true, starting_credits: 12.5, top_up_url });
  const { tenant } = (await signUp()).body;
  expect(await operatorOf(server).ok("GET", `/operator/tenants/${tenant.id}`)).toMatchObject({
    balance: 12.5,
    private_network: false,
  });

  const empty = await newTenant({ credits: 0, sample_data: false }, server);
  expect((await empty.request("POST", "/runs", ask("hi"))).body).toMatchObject({
    top_up_url,
    message: expect.stringContaining(top_up_url),
  });

  await setService({ sign_up: false });
  expect((await signUp()).status).toBe(403);
  expect((await signOn(newEmail())).error).toBe("sso_no_team");
  expect((await (await newMember(empty)).ok("GET", "/me")).role).toBe("member");
});

test("a client cannot escape a limit by claiming other addresses", async () => {
  await setService({ sign_up: true });
  const body = { email: newEmail(), password: PASSWORD, tenant_name: "T" };
  const tries = Array.from({ length: 11 }, () => stranger(server.url).request("POST", "/auth/sign-up", body));
  expect((await Promise.all(tries)).map(({ status }) => status)).toContain(429);
});

test("a call lost to kill -9 costs nothing, and the books and the audit chain hold", async () => {
  const owner = connect(server.url, server.ownerKey);
  expect((await owner.ok("GET", "/credits")).balance).toBe(10_000);
  const usage = { prompt_tokens: 1000, completion_tokens: 500 };
  const thread = await owner.newThread();
  const { runId } = await owner.startAndLeave(
    thread,
    script({ ...call("list_agents"), usage }, { words: 40, delayMs: 50, usage }),
  );
  await server.crash();
  await server.start();

  await owner.sdk.runs.join(thread, runId);
  expect((await owner.usage(runId)).map(({ outcome, credits }) => [outcome, credits])).toEqual([
    ["success", 2],
    ["lost", 0],
    ["success", 2],
  ]);
  expect(await owner.ok("GET", "/credits")).toEqual({ balance: 9996, held: 0 });
  expect((await owner.ok("GET", "/audit/verify")).ok).toBe(true);
});

test("the master secret is rotated without losing a key, and a deleted first tenant is replaced", async () => {
  const withKey = async () => {
    const tenant = await newTenant({ private_network: true, sample_data: false }, server);
    await tenant.ok("PUT", "/provider", {
      provider: "custom",
      model: "m",
      base_url: shared().modelUrl,
      api_key: "the tenant's key",
    });
    return tenant;
  };
  const restartWith = async (secrets) => {
    await server.stop();
    await server.start({ ...settings, ...secrets });
  };
  const reseal = () => operatorOf(server).ok("POST", "/operator/reseal");
  const early = await withKey();
  await connect(server.url, server.ownerKey).ok("DELETE", "/tenant", { name: "My team" });

  await restartWith({ SIGNALBOX_MASTER_SECRET: "second", SIGNALBOX_MASTER_SECRET_PREVIOUS: "first" });
  expect(await connect(server.url, server.ownerKey).tableNames()).toContain("netops.devices");
  expect(textsOf(await early.turn("hi")).at(-1)).toBe("echo: hi");
  expect([await reseal(), await reseal()]).toEqual([1, 0].map((resealed) => ({ resealed, unreadable: [] })));

  await restartWith({ SIGNALBOX_MASTER_SECRET: "third" });
  const question = script("never");
  expect((await early.turn(question)).__error__.error).toBe("secret_unreadable");
  expect(await modelRequests(question)).toEqual([]);
  expect(await reseal()).toEqual({ resealed: 0, unreadable: [early.id] });

  await restartWith({ SIGNALBOX_MASTER_SECRET: "second" });
  expect(textsOf(await early.turn("hi")).at(-1)).toBe("echo: hi");
});
