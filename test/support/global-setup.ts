import { createClient } from "../../src/shared/client.ts";
import { findPostgres, startPostgres } from "./postgres.ts";
import { startScriptedModel } from "./scripted-model.ts";
import { startServer } from "./server.ts";

/** One server and one model for every test that needs nothing special. Tenants keep the tests apart. */
export default async function setup(project) {
  const model = await startScriptedModel();
  const postgres = process.env.TEST_POSTGRES ? await startPostgres(findPostgres()) : undefined;
  const server = await startServer({
    env: {
      SIGNALBOX_DATABASE_URL: postgres?.url,
      SIGNALBOX_CLIENT_IP_HEADER: "cf-connecting-ip",
      SIGNALBOX_MODEL_URL: model.url,
      SIGNALBOX_MODEL: "scripted",
      SIGNALBOX_MODEL_KEY: "platform-model-key",
      SIGNALBOX_MODEL_PRICE: "0.4,1.2,0.1",
    },
  });
  await createClient(server.url, server.operatorKey).request("PATCH", "/operator/settings", {
    body: { sign_up: true },
  });
  project.provide("shared", { url: server.url, operatorKey: server.operatorKey, modelUrl: model.url });
  return async () => {
    const unexpected = server.process.output.split("\n").filter((line) => line.includes("unexpected_error"));
    await server.dispose();
    model.close();
    postgres?.dispose();
    if (unexpected.length === 0) return;
    process.exitCode = 1;
    console.error(`The server logged errors that no code expected:\n${unexpected.join("\n")}`);
  };
}
