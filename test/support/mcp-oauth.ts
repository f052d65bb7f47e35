import { once } from "node:events";
import { createServer } from "node:http";
import { OAuthError, oauthMetadataResponse, requireBearerAuth } from "@modelcontextprotocol/server";
import Provider from "oidc-provider";
import { CALLBACK_PAGE } from "../../src/modules/mcp/contract/callback.ts";
import { startTicketDesk } from "./mcp.ts";

export const OWN_CLIENT = { client_id: "signalbox", client_secret: "the-clients-own-secret" };

/**
 * The ticket desk behind the official SDK's bearer check, with oidc-provider as its authorization server. That rotates
 * refresh tokens, and revokes the whole grant if one is used twice.
 */
export async function startOAuthDesk(signalboxUrl) {
  const http = createServer();
  await once(http.listen(0, "127.0.0.1").unref(), "listening");
  const issuer = `http://127.0.0.1:${http.address().port}`;
  const auth = {
    issuer,
    scopes: ["tickets"],
    tokenSeconds: 3600,
    breaksTokens: false,
    refusesCalls: false,
    grants: [],
    issued: [],
  };

  async function verifyAccessToken(token) {
    const found = await provider.AccessToken.find(token);
    if (found?.aud !== desk.url) throw new OAuthError("invalid_token", "Unknown token");
    return { token, clientId: found.clientId, scopes: found.scope.split(" "), expiresAt: found.exp };
  }
  async function guard(request, body) {
    const metadata = oauthMetadataResponse(request, {
      oauthMetadata: await (await fetch(`${issuer}/.well-known/openid-configuration`)).json(),
      resourceServerUrl: new URL(desk.url),
    });
    if (metadata) return metadata;
    if (auth.refusesCalls && body?.includes("tools/call")) return new Response(null, { status: 401 });
    const checked = await requireBearerAuth({
      verifier: { verifyAccessToken },
      requiredScopes: auth.scopes,
      resourceMetadataUrl: new URL("/.well-known/oauth-protected-resource/mcp", desk.url).href,
    })(request);
    if (checked instanceof Response) return checked;
    desk.findSays = checked.token;
  }
  const desk = await startTicketDesk({ guard });

  const provider = new Provider(issuer, {
    clients: [
      {
        ...OWN_CLIENT,
        redirect_uris: [signalboxUrl + CALLBACK_PAGE],
        grant_types: ["authorization_code", "refresh_token"],
      },
    ],
    scopes: ["openid", "offline_access", "tickets"],
    rotateRefreshToken: true,
    pkce: { required: () => true },
    ttl: {
      AccessToken: () => auth.tokenSeconds,
      RefreshToken: 3600,
      Grant: 3600,
      Session: 3600,
      Interaction: 600,
    },
    features: {
      registration: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({ scope: "tickets", accessTokenFormat: "opaque" }),
      },
    },
  });
  provider.use(async (context, next) => {
    if (auth.breaksTokens && context.path === "/token") return context.throw(503, { expose: true });
    await next();
    // Its pages load a font from the internet.
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/, "");
    if (context.path !== "/token") return;
    auth.grants.push(`${context.oidc.params.grant_type} ${context.status}`);
    if (context.status === 200) auth.issued.push(context.body);
  });
  http.on("request", provider.callback());

  /** Makes the newest `access_token` or `refresh_token` invalid. */
  async function revoke(kind) {
    const model = kind === "access_token" ? provider.AccessToken : provider.RefreshToken;
    await (await model.find(auth.issued.at(-1)[kind])).destroy();
  }
  return { desk, auth: Object.assign(auth, { revoke }) };
}

/** Goes through oidc-provider's own forms as a browser would, and gives the address to which it sends the browser back. */
export async function consent(address) {
  const jar = new Map();
  let [url, body] = [address];
  while (new URL(url).origin === new URL(address).origin) {
    const headers = { cookie: [...jar].map((pair) => pair.join("=")).join("; ") };
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const line of response.headers.getSetCookie()) jar.set(.../^(.*?)=([^;]*)/.exec(line).slice(1));
    const text = await response.text();
    const prompt = /name="prompt" value="(\w+)"/.exec(text)?.[1];
    if (!prompt && !response.headers.has("location"))
      throw new Error(`${response.status} from ${url}: ${text}`);
    body = prompt && new URLSearchParams({ prompt, login: "pat", password: "any" });
    url = new URL(response.headers.get("location") ?? url, url).href;
  }
  return url;
}

/** Starts a sign-in and consents to it. The answer is still to be passed on. */
export async function answerFor(admin, name = "desk") {
  const { url } = await admin.ok("POST", `/mcp-servers/${name}/sign-in`);
  return Object.fromEntries(new URL(await consent(url)).searchParams);
}

export const signIn = async (admin, name) => admin.ok("POST", "/mcp-sign-ins", await answerFor(admin, name));
