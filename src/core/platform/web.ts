import type { Env } from "./env.ts";
import { outbound } from "./outbound.ts";
import type { Web } from "./workspace.ts";

const SERPER_URL = "https://google.serper.dev/search";

export function webOf(env: Env): Web {
  const { SIGNALBOX_SERPER_KEY: secret, SIGNALBOX_SERPER_URL: given = SERPER_URL } = env;
  const searchWith =
    (key: string): Web["search"] =>
    (body, signal) => {
      const send = outbound(env, {
        privateNetwork: true,
        credential: { secret: key, headers: (value) => ({ "x-api-key": value }) },
      });
      const url = new URL(given);
      if (url.pathname === "/") url.pathname = "/search";
      return send(url, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
    };
  return { fetch: outbound(env, { privateNetwork: false }), search: secret ? searchWith(secret) : undefined };
}
