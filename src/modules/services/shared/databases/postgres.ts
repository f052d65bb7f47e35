import { uniqBy } from "es-toolkit";
import pg from "pg";
import { ApiError } from "../../../../shared/errors.ts";
import { hostAndPort } from "../../../../shared/sockets.ts";
import type { Cell } from "../../../../shared/tables.ts";
import { type Driver, loginRefused, offersNoTls, type Session } from "./driver.ts";
import { exactNumber, floatNumber } from "./numbers.ts";
import { isTime } from "./parameters.ts";
import { DANGEROUS_PRIVILEGES, FIRST_WITH_EFFECTS } from "./postgres-catalog.ts";
import { ONLY_QUERIES } from "./statement.ts";
import { refused } from "./tokens.ts";

/** The protocol's SSLRequest, which is answered with one letter. */
const ASK_FOR_TLS = new Uint8Array([0, 0, 0, 8, 4, 210, 22, 47]);

const { BOOL, BYTEA, INT2, INT4, INT8, OID, NUMERIC, FLOAT4, FLOAT8, TIMESTAMPTZ } = pg.types.builtins;

/** Any other type stays as the server wrote it, so no date or time is shifted and no JSON is rounded. */
const CELLS: Record<number, (text: string) => Cell> = {
  [BOOL]: (text) => String(text === "t"),
  [BYTEA]: (text) => text.slice("\\x".length),
  [INT2]: exactNumber,
  [INT4]: exactNumber,
  [INT8]: exactNumber,
  [OID]: exactNumber,
  [NUMERIC]: exactNumber,
  [FLOAT4]: floatNumber,
  [FLOAT8]: floatNumber,
  // Few programs read an offset with no minutes.
  [TIMESTAMPTZ]: (text) => text.replace(/[+-]\d\d$/, "$&:00"),
};

function effectsMessage([name, how, view, isBuiltIn]: Cell[]): string {
  const advice = [
    how === "dot" && `If ${name} is a column or a table, write it with no dot before it.`,
    isBuiltIn === "false" && "If it only reads, its owner can say so with ALTER FUNCTION … STABLE.",
  ];
  const caller = view ? `The view ${view}` : "The query";
  return [`${caller} calls ${name}(), which may do more than read, so it is refused.`, ...advice]
    .filter(Boolean)
    .join(" ");
}

/** Has the server resolve a statement's names. Nothing is planned or run. */
const parse = (client: pg.Client, text: string): Promise<unknown> =>
  new Promise((resolve, reject) => {
    const query = new pg.Query(text);
    query.submit = (connection) => {
      connection.parse({ name: "", text, types: [] }, true);
      connection.sync();
    };
    client.query(query).on("end", resolve).on("error", reject);
  });

function sessionOn(client: pg.Client, schema: string | undefined): Session {
  const rowsOf = async (text: string, values?: string[]): Promise<Cell[][]> =>
    (await client.query({ text, values, rowMode: "array" })).rows;
  return {
    async begin(timeoutMs) {
      // Local settings also hold behind a pooler. A shorter time-out of the role's own stays.
      // Compiling the guard's queries would take longer than running them.
      await client.query(`BEGIN READ ONLY;
        SET LOCAL standard_conforming_strings = on; SET LOCAL client_encoding = 'UTF8'; SET LOCAL DateStyle = ISO;
        SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex; SET LOCAL jit = off;
        SELECT pg_catalog.set_config(name, least(nullif(setting::int, 0), ${timeoutMs})::text, true)
        FROM pg_catalog.pg_settings WHERE name = 'statement_timeout'`);
      if (schema)
        await rowsOf("SELECT pg_catalog.set_config('search_path', pg_catalog.quote_ident($1), true)", [
          schema,
        ]);
    },
    dangerousPrivileges: async () => (await rowsOf(DANGEROUS_PRIVILEGES)).flat().map(String),
    async requireNoEffects(mentions, sql) {
      await parse(client, sql);
      const distinct = uniqBy(mentions, (mention) => JSON.stringify(mention));
      const [found] = await rowsOf(FIRST_WITH_EFFECTS, [JSON.stringify(distinct)]);
      if (found) throw refused(effectsMessage(found));
    },
    async query({ sql: text, values: given }, sink) {
      // A column with no zone is then compared as UTC, which is how a chart reads it.
      if (given.some(isTime)) await client.query("SET LOCAL TimeZone = 'UTC'");
      const values = given.map((value) => (isTime(value) ? value.time : value));
      return new Promise((resolve, reject) => {
        client.connection.once("rowDescription", ({ fields }: pg.QueryResult) =>
          sink.columns(fields.map(({ name }) => name)),
        );
        // In the extended protocol the server itself refuses a second statement.
        const config = { text, values, rowMode: "array", queryMode: "extended" };
        client
          .query(new pg.Query<Cell[]>(config))
          .on("row", (cells) => sink.row(cells))
          .on("end", () => resolve({}))
          .on("error", reject);
      });
    },
    quit: () => void client.end(),
  };
}

export const driver: Driver = {
  async secure(socket, address) {
    await socket.write(ASK_FOR_TLS);
    const answer = new TextDecoder().decode(await socket.read());
    if (answer === "N") throw offersNoTls(address);
    if (answer !== "S")
      throw new ApiError("service_error", `${hostAndPort(address)} did not answer as PostgreSQL does.`);
    await socket.startTls();
  },

  async logIn(wire, { host, port, user, password, database, options }) {
    let wasTrusted = true;
    const client = new pg.Client({
      host,
      port,
      user,
      database,
      // Given an empty string, the driver would look for a password on the connector's machine.
      password() {
        wasTrusted = false;
        return password;
      },
      // The wire has TLS already.
      ssl: false,
      stream: () => wire as never,
      application_name: options.application_name ?? "signalbox",
      types: { getTypeParser: (type: number) => CELLS[type] ?? String },
    });
    // The call that is under way gets the error too.
    client.on("error", () => {});
    await client.connect();
    return { ...sessionOn(client, options.schema), wasTrusted };
  },

  explain(error, address) {
    if (error.message.startsWith("SASL"))
      return loginRefused(address, address.password ? error.message : "it needs a password.");
    if (!(error instanceof pg.DatabaseError)) return undefined;
    const { code = "", severity, message, hint } = error;
    if (code.startsWith("28")) return loginRefused(address, `${message}.`);
    if (severity === "FATAL")
      return new ApiError("service_error", `${hostAndPort(address)} said: ${message}.`);
    if (code === "57014") return new ApiError("query_stopped", `The database stopped the query: ${message}.`);
    if (code === "25006") return refused(`The database is read-only here: ${message}. ${ONLY_QUERIES}`);
    return refused(`${message} (the dialect is PostgreSQL).${hint ? ` ${hint}` : ""}`);
  },

  suitableRole:
    "CREATE ROLE signalbox LOGIN PASSWORD '…'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO signalbox;",
};
