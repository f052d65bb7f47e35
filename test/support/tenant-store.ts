import { globSync, readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { objectDatabase } from "../../src/core/platform/object-database.ts";
import { ROOT } from "./server.ts";

const MIGRATIONS = globSync(`${ROOT}/migrations/tenant/*.sql`)
  .sort()
  .map((path) => readFileSync(path, "utf8"));

/** What a tenant object's modules work on, over SQLite in this process, for tests that need thousands of steps. */
export function tenantStore() {
  const sqlite = new DatabaseSync(":memory:");
  for (const script of MIGRATIONS) sqlite.exec(script);
  const storage = {
    setAlarm() {},
    sql: {
      exec(query, ...params) {
        const statement = sqlite.prepare(query);
        statement.setReturnArrays(true);
        const rows = statement.all(...params);
        return { raw: () => ({ toArray: () => rows }) };
      },
    },
  };
  const tenant = { db: objectDatabase(storage), storage, flush: {}, starting: new Map() };

  /** Runs an operation as the object does, all or nothing. */
  function perform(operation, ...args) {
    sqlite.exec("BEGIN");
    try {
      const result = operation(tenant, ...args);
      sqlite.exec("COMMIT");
      return result;
    } catch (error) {
      sqlite.exec("ROLLBACK");
      throw error;
    }
  }
  const queued = (kind) =>
    sqlite
      .prepare("SELECT record FROM outbox")
      .all()
      .map(({ record }) => JSON.parse(record))
      .filter((record) => record.kind === kind)
      .map(({ row }) => row);
  return { perform, queued };
}
