import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";

/** An expression that is first due in about `seconds`, and then every minute. */
export const soon = (seconds = 2) => `${new Date(Date.now() + seconds * 1000).getUTCSeconds()} * * * * *`;

/** On a busy machine a schedule can be saved after its second has passed, and is then due a minute later. */
export const eventually = (read) => expect.poll(read, { timeout: 100_000 });

/** Adds a webhook that leads to a server of ours. `events` has what it accepted, each with a good signature. */
export async function receive(tenant, fields = {}, statusOf = () => 200) {
  const receiver = { attempts: [], events: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { "webhook-id": id, "webhook-timestamp": at, "webhook-signature": signature } = request.headers;
    const key = Buffer.from(receiver.secret.replace("whsec_", ""), "base64");
    const isSigned =
      signature === `v1,${createHmac("sha256", key).update(`${id}.${at}.${body}`).digest("base64")}`;
    const status = isSigned ? statusOf(receiver.attempts.push(id)) : 401;
    if (status === 200) receiver.events.push(JSON.parse(body));
    response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/in?channel=ops`;
  const { secret } = await tenant.ok("POST", "/webhooks", { url, ...fields });
  return Object.assign(receiver, { url, secret });
}
