// Starts the Go servers that Debian packages: Prometheus, Alertmanager and InfluxDB.
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../../support/server.ts";
import { connect } from "../../support/tenant.ts";

export const AUTH = { type: "basic", username: "ops", secret: "a-password-for-tests" };

export const HEADERS = { authorization: `Basic ${btoa(`${AUTH.username}:${AUTH.secret}`)}` };

/** For `--web.config.file`. It has the password's bcrypt hash. */
export const WEB_CONFIG = JSON.stringify({
  basic_auth_users: { [AUTH.username]: "$2b$04$abcdefghijklmnopqrstuuVaJbnoKncQTH68CmbfmUOAthVwB4ZZa" },
});

export async function serve(program, args, { folder, port, readyPath }) {
  const url = `http://127.0.0.1:${port}`;
  const server = launch(program, args, { cwd: folder });
  while (!(await fetch(url + readyPath, { headers: HEADERS }).catch(() => undefined))?.ok) {
    if (server.ended) throw new Error(`${program} ended before it was ready:\n${server.output}`);
    await sleep(100);
  }
  return {
    url,
    auth: AUTH,
    api: connect(url, undefined, { ...HEADERS, "content-type": "application/json" }),
    async dispose() {
      await server.signal("SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
