import { Buffer } from "node:buffer";
import { chunk } from "es-toolkit";
import mysql, { type Connection, type FieldPacket, type QueryError } from "mysql2";
import { ApiError } from "../../../../shared/errors.ts";
import { hostAndPort } from "../../../../shared/sockets.ts";
import { clip } from "../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { type Driver, loginRefused, offersNoTls, type RowSink, type Session } from "./driver.ts";
import { cellOf } from "./mysql-cells.ts";
import { MAY_BE_CALLED } from "./mysql-functions.ts";
import { isTime, type Statement } from "./parameters.ts";
import { ONLY_QUERIES } from "./statement.ts";
import { refused } from "./tokens.ts";

/** Modes that change where a string or a name ends. */
const QUOTING_MODES = /^(ANSI|ANSI_QUOTES|NO_BACKSLASH_ESCAPES|DB2|MAXDB|MSSQL|ORACLE|POSTGRESQL)$/;

/** The warnings that come with a result which the server cut short, as MariaDB does a recursion of 1,000 steps. */
const CUT_SHORT = [1260, 1301, 1931];

/** MariaDB keeps only the first 64 unless it is told otherwise. MySQL keeps 1,024, and lets only an admin change that. */
const WARNINGS_KEPT = 10_000;

const ERRORS = {
  login: [1044, 1045, 1130, 1698, 1820, 1862, 3118, 3159, 4151],
  connection: [1040, 1049, 1053, 1129, 1203, 1226],
  timeout: [1317, 1969, 3024],
  readOnly: 1792,
};

const mayHaveEffects = (name: string): ApiError =>
  refused(
    `The query calls ${name}(), which is not a built-in function that is known only to read, so it is refused.`,
  );

/** Text is sent as its bytes, which need no quoting. */
function literalOf(value: Statement["values"][number]): string {
  if (isTime(value)) return literalOf(new Date(value.time).toISOString().replace("T", " ").slice(0, -1));
  return typeof value === "string" ? `_utf8mb4 x'${Buffer.from(value).toString("hex")}'` : String(value);
}

const stream = (connection: Connection, sql: string, sink: RowSink, isMariaDb = false): Promise<void> =>
  new Promise((resolve, reject) => {
    let fields: FieldPacket[] = [];
    connection.once("error", reject);
    connection
      .query(sql)
      .on("fields", (given: FieldPacket[] = []) => {
        fields = given;
        sink.columns(fields.map(({ name }) => name));
      })
      .on("result", (row) => {
        try {
          if (Array.isArray(row)) sink.row(fields.map((field, at) => cellOf(row[at], field, isMariaDb)));
        } catch (error) {
          reject(error);
        }
      })
      .on("error", reject)
      .on("end", () => {
        connection.off("error", reject);
        resolve();
      });
  });

async function sessionOn(connection: Connection): Promise<Session> {
  async function valuesOf(sql: string): Promise<string[]> {
    const values: string[] = [];
    await stream(connection, sql, {
      columns() {},
      row(cells) {
        if (values.length < SERVICE_LIMITS.rowsPerRead)
          values.push(...cells.map((cell) => String(cell ?? "")));
      },
    });
    return values;
  }

  // The server's default could cut any result short, with no sign. One row past the limit shows that there are more.
  await valuesOf(
    `SET NAMES utf8mb4, sql_quote_show_create = 1, sql_select_limit = ${SERVICE_LIMITS.rowsPerRead + 1}`,
  );
  const [version = "", modes = ""] = await valuesOf("SELECT VERSION(), @@sql_mode");
  const isMariaDb = version.includes("MariaDB");

  /** SHOW GRANTS leaves out a role that is not switched on. */
  async function allGrants(): Promise<string[]> {
    const grants = await valuesOf("SHOW GRANTS");
    // Only the grant of a role has no ON.
    if (!grants.some((grant) => /^GRANT [`']/.test(grant))) return grants;
    const [current] = await valuesOf("SELECT CURRENT_ROLE()");
    const roles = isMariaDb
      ? await valuesOf(
          "SELECT role_name FROM information_schema.applicable_roles WHERE grantee = CURRENT_USER()",
        )
      : undefined;
    const quoted = (role: string): string => mysql.escapeId(role, true);
    for (const role of roles?.map(quoted) ?? ["ALL"]) {
      await valuesOf(`SET ROLE ${role}`);
      grants.push(...(await valuesOf("SHOW GRANTS")));
    }
    // MySQL gives the active roles as a list that is quoted already.
    await valuesOf(`SET ROLE ${isMariaDb && current ? quoted(current) : current || "NONE"}`);
    return grants;
  }

  /** Prepares in SQL, since the driver's own way gives rows in another encoding. It returns what runs the statement. */
  async function prepare({ sql, values }: Statement): Promise<string> {
    const names = values.map((_value, at) => `@p${at}`);
    const settings = values.map((value, at) => `${names[at]} = ${literalOf(value)}`);
    // The server writes no offset, and a chart reads such a time as UTC.
    if (values.some(isTime)) settings.push("time_zone = '+00:00'");
    await valuesOf(`SET @statement = ${literalOf(sql)}, ${settings}`);
    await valuesOf("PREPARE query FROM @statement");
    return `EXECUTE query USING ${names}`;
  }

  return {
    async begin(timeoutMs) {
      const [timeout, most] = isMariaDb
        ? ["max_statement_time", timeoutMs / 1000]
        : ["max_execution_time", timeoutMs];
      const kept = modes.split(",").filter((mode) => /^\w+$/.test(mode) && !QUOTING_MODES.test(mode));
      const [own] = await valuesOf(`SELECT @@${timeout}`);
      // A shorter time-out of the user's own stays. GROUP_CONCAT would cut its result at 1 KB.
      await valuesOf(`SET sql_mode = '${kept}', group_concat_max_len = ${SERVICE_LIMITS.serviceReplyBytes},
        ${timeout} = ${Math.min(Number(own) || most, most)}`);
      if (isMariaDb) await valuesOf(`SET max_error_count = ${WARNINGS_KEPT}`);
      await valuesOf("SET SESSION TRANSACTION READ ONLY");
      await valuesOf("START TRANSACTION READ ONLY");
    },
    async dangerousPrivileges() {
      const global = (await allGrants()).flatMap(
        (grant) => /^GRANT ([\w ,]+) ON \*\.\* TO /.exec(grant)?.[1]?.split(/, ?/) ?? [],
      );
      return global.filter((privilege) => ["ALL PRIVILEGES", "SUPER", "FILE"].includes(privilege));
    },
    async requireNoEffects(mentions) {
      // A stored function can have a name that is built in only on another version, or only with no space after it.
      const stored = await valuesOf(
        "SELECT LOWER(routine_name) FROM information_schema.routines WHERE routine_schema = DATABASE() AND routine_type = 'FUNCTION'",
      );
      const names = new Set(stored);
      const called = mentions.find(({ name, isCalled }) => isCalled && names.has(name.toLowerCase()));
      if (called) throw mayHaveEffects(called.name);
    },
    async query(statement, sink) {
      const sql = statement.values.length > 0 ? await prepare(statement) : statement.sql;
      await stream(connection, sql, sink, isMariaDb);
      const warnings = chunk(await valuesOf("SHOW WARNINGS"), 3);
      const cut = warnings.find(([_level, code]) => CUT_SHORT.includes(Number(code)))?.[2];
      if (cut) return { cutBecause: `The database cut the result short: ${clip(cut, 300)}` };
      const [count] = await valuesOf("SHOW COUNT(*) WARNINGS");
      if (Number(count) <= warnings.length) return {};
      const first = clip(warnings[0]?.[2] ?? "not kept", 200);
      return {
        unprovenBecause: `The database gave more warnings than it keeps, and a lost one may say that the result was cut short. Change the query so that it gives fewer. The first: ${first}`,
      };
    },
    quit: () => connection.end(() => {}),
  };
}

export const driver: Driver = {
  check(mentions) {
    const called = mentions.find(
      ({ name, isCalled, followsDot }) => isCalled && (followsDot || !MAY_BE_CALLED.has(name.toLowerCase())),
    );
    if (called) throw mayHaveEffects(called.name);
  },

  async logIn(wire, { host, port, user, password, database, usesTls }) {
    const connection = mysql.createConnection({
      host,
      port,
      user,
      password,
      database,
      stream: wire,
      ssl: usesTls ? {} : undefined,
      // MySQL 8 takes a first login without TLS in no other way, and the URL has said that the network is trusted.
      allowPublicKeyRetrieval: !usesTls,
      // Otherwise the server could ask for a file from the connector's machine.
      flags: ["-LOCAL_FILES"],
      connectTimeout: 0,
      disableEval: true,
      rowsAsArray: true,
      typeCast: false,
    });
    // The driver's own way needs Node's socket.
    Object.assign(connection, {
      startTLS: (done: (error?: Error) => void) =>
        wire.startTls().then(
          () => done(),
          () => {},
        ),
    });
    await new Promise((resolve, reject) => connection.on("connect", resolve).on("error", reject));
    return sessionOn(connection);
  },

  explain(error, address) {
    const { code, errno = 0, message, sqlState } = error as QueryError;
    if (code === "HANDSHAKE_NO_SSL_SUPPORT") return offersNoTls(address);
    if (ERRORS.login.includes(errno) || /AUTH/.test(code)) return loginRefused(address, `${message}.`);
    if (ERRORS.connection.includes(errno))
      return new ApiError("service_error", `${hostAndPort(address)} said: ${message}.`);
    if (ERRORS.timeout.includes(errno))
      return new ApiError("query_stopped", `The database stopped the query: ${message}.`);
    if (errno === ERRORS.readOnly) return refused(`The database is read-only here. ${ONLY_QUERIES}`);
    return sqlState ? refused(`${message} (the dialect is MySQL).`) : undefined;
  },

  suitableRole: "CREATE USER signalbox IDENTIFIED BY '…'; GRANT SELECT ON your_database.* TO signalbox;",
};
