import type { Access, Reply, Verdict } from "./integration.ts";
import { cloudflareCause, isSignInPage } from "./reading/failures.ts";
import { redirectsToSignIn } from "./reading/sign-in.ts";

const isRefusal = (reply: Reply): boolean =>
  [401, 403].includes(reply.status) || isSignInPage(reply) || redirectsToSignIn(reply);

/** A fault or a rate limit says nothing about the credentials. */
export const isInconclusive = ({ status }: Reply): boolean => status >= 500 || status === 429;

/**
 * Asks for a path that needs credentials. They count as proven only if the same request fails without them.
 * `isExpected` says whether a successful reply is the system's own, and not some other page.
 */
export async function probeAt(
  { service, get, getAnonymously }: Access,
  path: string,
  isExpected: (reply: Reply) => boolean = () => true,
): Promise<Verdict> {
  const reply = await get(path);
  const { status } = reply;
  const verdict = (state: Verdict["state"], message: string): Verdict => ({
    state,
    message,
    http_status: status,
  });
  const isAnswer = (each: Reply): boolean => each.ok && !isRefusal(each) && isExpected(each);

  const cause = cloudflareCause(reply);
  if (cause) return verdict("unreachable", `${reply.url.host} ${cause}`);
  if (isRefusal(reply)) {
    const how = status < 400 ? "answered with a sign-in page" : `refused access (HTTP ${status})`;
    return verdict("unauthorized", `It ${how}. Check the credentials.`);
  }
  if (status >= 500) return verdict("failing", `It answered HTTP ${status}.`);
  if (!isAnswer(reply)) {
    const what = reply.ok ? `something unexpected` : `HTTP ${status}`;
    return verdict(
      "unverified",
      `${reply.url.pathname} answered ${what}, which does not show that requests work.`,
    );
  }
  if (!service.secret) return verdict("ok", `It answered HTTP ${status}.`);
  const anonymous = await getAnonymously(path);
  return isAnswer(anonymous) || isInconclusive(anonymous)
    ? verdict(
        "unverified",
        "It answers, but does not refuse a request with no credentials, so they are not proven.",
      )
    : verdict("ok", `It accepted the credentials (HTTP ${status}).`);
}
