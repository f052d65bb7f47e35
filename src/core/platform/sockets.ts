// The outbound client for protocols other than HTTP.
import { connect } from "cloudflare:sockets";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { type Dial, hostAndPort } from "../../shared/sockets.ts";
import { CAUSES, causeOf } from "./causes.ts";
import type { Env } from "./env.ts";
import { secretHider, withoutSecrets } from "./hide-secrets.ts";
import { requireReachable } from "./outbound.ts";
import { type Sealed, unseal } from "./sealing.ts";

/** The secret is for logging in, and must not be kept. */
export type Exchange<T> = (dial: Dial, secret: string) => Promise<T>;

const DIAGNOSIS_MS = 3000;

/** A socket's error is the same whatever went wrong. That of `fetch` is not, and it fails at the same step. */
async function whyUnreachable(network: Pick<Fetcher, "fetch">, place: string): Promise<string> {
  const signal = AbortSignal.timeout(DIAGNOSIS_MS);
  const error = await network
    .fetch(`http://${place}`, { method: "HEAD", redirect: "manual", signal })
    .catch((thrown) => thrown);
  if (/connection lost/i.test(String(error))) return CAUSES.refused;
  return (
    causeOf(error) ??
    "cannot be reached: its name is not in DNS, its address is private, or nothing accepts connections on that port."
  );
}

function dialer(env: Env, privateNetwork: boolean): Dial {
  const network = (!privateNetwork && env.PUBLIC_NETWORK) || { connect, fetch: fetch.bind(globalThis) };
  return async (address) => {
    const place = hostAndPort(address);
    requireReachable(`http://${place}`, privateNetwork, "Reach it via a connector");

    let socket = network.connect(place, { secureTransport: "starttls", allowHalfOpen: false });
    async function opened(
      cause: () => Promise<string> | string,
    ): Promise<[ReadableStreamDefaultReader, WritableStreamDefaultWriter]> {
      socket.closed.catch(() => {});
      await socket.opened.catch(async () => {
        throw new ApiError("service_error", `${place} ${await cause()}`);
      });
      return [socket.readable.getReader(), socket.writable.getWriter()];
    }
    let [reader, writer] = await opened(() => whyUnreachable(network, place));
    return {
      read: async () => (await reader.read()).value,
      write: (bytes) => writer.write(bytes),
      async startTls() {
        reader.releaseLock();
        writer.releaseLock();
        socket = socket.startTls();
        // The runtime gives no reason, and takes no CA of ours.
        [reader, writer] = await opened(
          () => `failed the TLS handshake. Most likely it ${CAUSES.certificate}`,
        );
      },
      close: () => void socket.close().catch(() => {}),
    };
  };
}

/**
 * Lends a tenant's secret to one exchange, whose connections obey the address policy. The secret is taken out of what
 * the exchange gives or throws.
 */
export async function outboundExchange<T>(
  env: Env,
  { tenantId, privateNetwork }: { tenantId: string; privateNetwork: boolean },
  sealed: Sealed | null,
  exchange: Exchange<T>,
): Promise<T> {
  const secret = sealed ? await unseal(env, tenantId, sealed) : "";
  const hide = secretHider([secret]);
  try {
    return withoutSecrets(await exchange(dialer(env, privateNetwork), secret), hide);
  } catch (error) {
    throw isApiError(error) ? new ApiError(error.code, hide(error.message)) : error;
  }
}
