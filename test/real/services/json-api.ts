// Calls a real program past Signalbox, to seed it and to see what is true.
import { request as plainRequest } from "node:http";
import { request as tlsRequest } from "node:https";
import { text } from "node:stream/consumers";

// biome-ignore lint/suspicious/noExplicitAny: a test reads whatever the program answers.
export type JsonApi = (method: string, path: string, body?: unknown, headers?: object) => Promise<any>;

/** Each call gives the reply's JSON, and fails unless the program accepted it. `ca` is a certificate to trust. */
export const jsonApi =
  (url: string, authorization: string, ca?: string): JsonApi =>
  (method, path, body, more) =>
    new Promise((resolve, reject) => {
      const headers = { authorization, "content-type": "application/json", ...more };
      (ca ? tlsRequest : plainRequest)(url + path, { method, headers, ca, agent: false }, async (reply) => {
        const said = await text(reply);
        if (Number(reply.statusCode) >= 300)
          reject(new Error(`${method} ${path}: ${reply.statusCode} ${said}`));
        else resolve(said && reply.headers["content-type"]?.includes("json") ? JSON.parse(said) : said);
      })
        .on("error", reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
