import type {
  OAuthClientInformationMixed,
  OAuthClientProvider,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { eq } from "drizzle-orm";
import { type MemberContext, publicUrl } from "../../../../core/http/route.ts";
import { inSeconds, now } from "../../../../core/platform/ids.ts";
import { digest, randomSecret } from "../../../../core/platform/secrets.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { CALLBACK_PAGE } from "../../contract/callback.ts";
import type { McpServer, McpSignIn, McpSignInAnswer } from "../../contract/mcp.ts";
import { type ServerRow, mcpServers as table } from "../postgres-schema.ts";
import { refreshServer, update } from "../registry.ts";
import { requireServer } from "../store.ts";
import { discover, oauthFailure, oauthFetch, secretsOf, type TokenSource } from "./requests.ts";
import { tokenColumns } from "./tokens.ts";

const SIGN_IN_SECONDS = 600;

/** In order of preference. Servers disagree on how to read the Basic header, and not on the form fields. */
const CLIENT_AUTH_METHODS = ["client_secret_post", "client_secret_basic", "none"];

/** What is kept while the admin is at the authorization server. */
interface Pending extends TokenSource {
  codeVerifier: string;
  redirectUri: string;
  expiresAt: string;
}

/** A `state` is stored only as this digest, in its server's row. So it works for no other admin, server or tenant. */
const digestOf = ({ actor }: MemberContext, state: string): string => digest(`${actor.userId}/${state}`);

/** Has the SDK register a client, if the admin gave none, and make the address at which to sign in. */
async function authorize(
  c: MemberContext,
  server: ServerRow,
  { issuer, client_id, scope }: NonNullable<ServerRow["oauth"]>,
  state: string,
): Promise<{ url: string; pending: Pending }> {
  const { auth } = await import("@modelcontextprotocol/client");
  const fetchFn = await oauthFetch(c.workspace, server);
  const discovery = await discover(server, fetchFn);
  const metadata = discovery.authorizationServerMetadata;
  if (!client_id && !metadata.registration_endpoint)
    throw new ApiError(
      "invalid_request",
      `${metadata.issuer} does not let clients register themselves. Register one there with the redirect address ${publicUrl(c, CALLBACK_PAGE)}, and give its client id.`,
    );
  const client_secret = server.client_secret ? await c.workspace.unseal(server.client_secret) : undefined;
  const redirectUri = publicUrl(c, CALLBACK_PAGE);

  // The issuer makes the SDK refuse to use this client with any other authorization server.
  let clientInformation: OAuthClientInformationMixed | undefined;
  if (client_id) clientInformation = { client_id, client_secret, ...{ issuer } };
  let [url, codeVerifier] = ["", ""];
  let resource: string | undefined;
  const provider: OAuthClientProvider = {
    redirectUrl: redirectUri,
    clientMetadata: {
      client_name: "Signalbox",
      redirect_uris: [redirectUri],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: CLIENT_AUTH_METHODS.find((method) =>
        metadata.token_endpoint_auth_methods_supported?.includes(method),
      ),
    },
    state: () => state,
    discoveryState: () => discovery,
    clientInformation: () => clientInformation,
    saveClientInformation: client_id
      ? undefined
      : (registered) => {
          clientInformation = registered;
        },
    tokens: () => undefined,
    saveTokens() {},
    codeVerifier: () => codeVerifier,
    saveCodeVerifier(verifier) {
      codeVerifier = verifier;
    },
    saveResourceUrl(indicator) {
      resource = indicator;
    },
    redirectToAuthorization({ href }) {
      url = href;
    },
  };
  try {
    await auth(provider, { serverUrl: server.url, scope: scope ?? discovery.scope, fetchFn });
    if (!clientInformation || !/^https?:/.test(url))
      throw new Error("Its sign-in address is not a web page.");
    const expiresAt = inSeconds(SIGN_IN_SECONDS);
    const source = { issuer: metadata.issuer, metadata, clientInformation, resource };
    return { url, pending: { ...source, codeVerifier, redirectUri, expiresAt } };
  } catch (error) {
    throw await oauthFailure(`Starting the sign-in to ${server.name}`, error);
  }
}

/** Replaces any sign-in that is under way. The present tokens work until the new ones come. */
export async function startSignIn(c: MemberContext, name: string): Promise<McpSignIn> {
  const server = await requireServer(c.workspace, name);
  if (!server.oauth)
    throw new ApiError(
      "conflict",
      `${name} is not set to use OAuth. \`signalbox mcp change ${name} --oauth\` sets it.`,
    );
  const state = randomSecret();
  const { url, pending } = await authorize(c, server, server.oauth, state);
  await update(c, "sign_in_started", server, {
    pending_digest: digestOf(c, state),
    pending: await c.workspace.seal(JSON.stringify(pending)),
  });
  return { url, expires_at: pending.expiresAt };
}

/** Uses up a `state`. Of two requests that bring the same one, only one gets past this. */
async function takePending(c: MemberContext, state: string): Promise<[ServerRow, Pending]> {
  const { db } = c.workspace;
  const matches = db.own(table, eq(table.pending_digest, digestOf(c, state)));
  const [server] = await db.pg.update(table).set({ pending_digest: null }).where(matches).returning();
  const pending: Pending | undefined =
    server?.pending && JSON.parse(await c.workspace.unseal(server.pending));
  if (server && pending && pending.expiresAt > now()) return [server, pending];
  throw new ApiError(
    "conflict",
    "This sign-in has expired, was used already, or was started by someone else or in another team. Start it again.",
  );
}

async function exchange(
  c: MemberContext,
  server: ServerRow,
  pending: Pending,
  { code, iss, error, error_description }: McpSignInAnswer,
): Promise<OAuthTokens> {
  const { exchangeAuthorization } = await import("@modelcontextprotocol/client");
  const fetchFn = await oauthFetch(c.workspace, server);
  try {
    if (!code) throw new Error(error_description ?? error ?? "The authorization server sent no code.");
    return await exchangeAuthorization(pending.issuer, { ...pending, authorizationCode: code, iss, fetchFn });
  } catch (failure) {
    throw await oauthFailure(`Signing in to ${server.name}`, failure, secretsOf(pending.clientInformation));
  }
}

export async function finishSignIn(c: MemberContext, answer: McpSignInAnswer): Promise<McpServer> {
  const [server, pending] = await takePending(c, answer.state);
  const { issuer, metadata, clientInformation, resource } = pending;
  const tokens = await exchange(c, server, pending, answer);
  const columns = await tokenColumns(c.workspace, { issuer, metadata, clientInformation, resource }, tokens);
  await update(c, "signed_in", server, { ...columns, pending: null });
  return refreshServer(c, server.name);
}
