import type { Access, Reply, Verdict } from "../../integration.ts";
import { probeAt } from "../../probe.ts";

const lacksScope = ({ status, text }: Reply): boolean =>
  status === 403 && /required scope|token scope|not accessible by/i.test(text);

/** Asks who the token's owner is. A refusal for lack of a scope proves the token too, since a wrong one gets 401. */
export async function probeOwner(access: Access, path: string): Promise<Verdict> {
  const reply = await access.get(path);
  if (lacksScope(reply))
    return {
      state: "ok",
      http_status: reply.status,
      message: "It accepted the token, whose scopes do not cover its owner's profile.",
    };
  return probeAt(
    { ...access, get: async () => reply },
    path,
    ({ content }) => typeof Object(content).login === "string",
  );
}
