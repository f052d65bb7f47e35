import { CAUSES } from "../../../../core/platform/causes.ts";
import { hideInText } from "../../../../shared/secrets/index.ts";
import { clip } from "../../../../shared/text.ts";
import type { ServiceReply } from "../http.ts";
import type { Integration, Reply } from "../integration.ts";
import { saysFailed } from "./says-failed.ts";
import { asksToSignIn, redirectsToSignIn } from "./sign-in.ts";

const EXCERPT_CHARS = 1000;

const CLOUDFLARE_STATUSES: Record<number, string> = {
  521: CAUSES.refused,
  522: CAUSES.timeout,
  523: CAUSES.noRoute,
  524: CAUSES.timeout,
  525: CAUSES.handshake,
  526: CAUSES.certificate,
};

/** On Cloudflare, `fetch` reports a failure to connect as a reply of Cloudflare's own, and does not throw. */
export function cloudflareCause({ status, text }: ServiceReply): string | undefined {
  const code = /error(?: code)?:? (10\d\d)\b/i.exec(text.slice(0, 10_000))?.[1];
  if (status === 530 && (code === undefined || code === "1016" || code === "1001")) return CAUSES.dns;
  if (status === 403 && code === "1003") return CAUSES.bareAddress;
  return CLOUDFLARE_STATUSES[status];
}

/** A reply's own words, unless it is HTML or XML. */
const excerptOf = ({ text, url }: ServiceReply): string =>
  /^\s*</.test(text) ? "" : clip(hideInText(text, url.pathname).trim(), EXCERPT_CHARS);

const notSignedIn = (name: string): string =>
  `${name} answered with a sign-in page, so it did not accept the credentials. An admin should check them.`;

/** The error message for a refused request. */
export function errorMessageOf(name: string, reply: ServiceReply): string {
  const cause = cloudflareCause(reply);
  if (cause) return `${name} at ${reply.url.host} ${cause}`;
  if (redirectsToSignIn(reply)) return notSignedIn(name);
  const [wait, words] = [reply.headers.get("retry-after"), excerptOf(reply)];
  return `${name} answered HTTP ${reply.status}${wait ? ` and asks to wait (Retry-After: ${wait})` : ""}${words ? `: ${words}` : "."}`;
}

export const isWebPage = ({ headers, text }: ServiceReply): boolean =>
  /html/i.test(headers.get("content-type") ?? "html") &&
  /<(!doctype html|html|body|form)\b/i.test(text.slice(0, 5000));

export const isSignInPage = (reply: ServiceReply): boolean => isWebPage(reply) && asksToSignIn(reply);

/** Why a reply is no answer, whatever its status says. `expectsData` rules out a web page. */
export function failureOf(
  name: string,
  reply: Reply,
  integration: Integration | undefined,
  expectsData: boolean,
): string | undefined {
  if (!reply.ok) return errorMessageOf(name, reply);
  if (isSignInPage(reply)) return notSignedIn(name);
  if (expectsData && isWebPage(reply))
    return `${name} answered with a web page and not with data. Check the path, and any proxy in front of it.`;
  if (
    /json/.test(reply.headers.get("content-type") ?? "") &&
    reply.content === reply.text &&
    /^\s*[[{]/.test(reply.text)
  )
    return `${name} answered with JSON that is broken off, or cannot be read.`;
  const isGeneral = !integration || /graphql\/?$/i.test(reply.path);
  const words = integration?.failure?.(reply) ?? (isGeneral && saysFailed(reply) ? reply.text : undefined);
  return (
    words && `${name} reported an error inside HTTP ${reply.status}: ${excerptOf({ ...reply, text: words })}`
  );
}
