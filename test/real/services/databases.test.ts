import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import { range } from "es-toolkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { attempt } from "../../../eval/attempt.ts";
import { postgresTask } from "../../../eval/tasks/databases.ts";
import { newTeam } from "../../../eval/team.ts";
import { failure, newOwner } from "../../cli/support.ts";
import { addConnector } from "../../support/connector.ts";
import { connectMcp } from "../../support/mcp-client.ts";
import { call, script } from "../../support/scripted-model.ts";
import { freePort, startServer } from "../../support/server.ts";
import { startService } from "../../support/service.ts";
import { newMember, newTenant, resultsOf, shared } from "../../support/tenant.ts";
import {
  makeCertificates,
  mariadbDatabase,
  mysqlDatabase,
  PASSWORD,
  postgresDatabase,
  TICKETS,
} from "./databases.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";

const auth = { secret: PASSWORD };
const plain = (url) => `${url}?sslmode=disable`;

const sql = (tenant, text) => tenant.request("POST", "/sql", { service: "svc", sql: text });
const rows = async (tenant, text) => (await tenant.ok("POST", "/sql", { service: "svc", sql: text })).rows;
const statusOf = (tenant) => tenant.ok("GET", "/services/svc/status");
const useTool = async (tenant, name, args) =>
  resultsOf(await tenant.turn(`/tool ${name} ${JSON.stringify(args)}`))[0];

/** The resolver refuses so long a label without asking anyone. */
const NO_SUCH_HOST = `${"x".repeat(64)}.invalid`;

const REFUSED_BY_BOTH = [
  "INSERT INTO sites VALUES (9, 'x', NULL)",
  "UPDATE tickets SET status = 'x'",
  "DELETE FROM tickets",
  "TRUNCATE tickets",
  "CREATE TABLE made (a int)",
  "COMMIT; DELETE FROM tickets",
  "SELECT 1; DROP TABLE tickets",
  "SET TRANSACTION READ WRITE",
  "WITH t AS (SELECT 1) DELETE FROM tickets",
  "EXPLAIN ANALYZE DELETE FROM tickets",
  "SELECT * FROM tickets FOR UPDATE",
  "SELECT * FROM tickets FOR SHARE",
  "SELECT close_all()",
  "SELECT * FROM closing",
];

const ACCEPTED_BY_BOTH = [
  "SELECT 'DROP TABLE t; pg_terminate_backend(1) INTO OUTFILE' AS nextval, 1 AS load_file -- FOR UPDATE",
  "/* delete */ (SELECT id FROM sites) UNION (SELECT 9) ORDER BY 1;",
  `WITH RECURSIVE days(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM days WHERE n < 3), totals (site, cost) AS
     (SELECT site_id, sum(cost) FROM tickets WHERE status IN ('open') AND NOT (cost < 0) GROUP BY site_id)
   SELECT upper(s.name), round(t.cost, 1), rank() OVER (PARTITION BY n ORDER BY t.cost DESC), CAST(n AS decimal(4,1)),
     extract(year FROM now()), coalesce(nullif(n, 1), 0)
   FROM totals t JOIN sites s ON (s.id = t.site) CROSS JOIN days WHERE EXISTS (SELECT 1)`,
  "EXPLAIN SELECT count(*) FROM tickets",
];

const POSTGRES = {
  start: postgresDatabase,
  sleep: (seconds) => `pg_sleep(${seconds})`,
  setUp: `
    CREATE EXTENSION dblink; CREATE EXTENSION tablefunc; CREATE SEQUENCE counter;
    CREATE FUNCTION close_all() RETURNS int LANGUAGE sql AS 'UPDATE tickets SET status = $$x$$ RETURNING 1';
    CREATE FUNCTION doubled(int) RETURNS int STABLE LANGUAGE sql AS 'SELECT $1 * 2';
    CREATE VIEW closing AS SELECT close_all();
    CREATE VIEW locking AS SELECT pg_advisory_lock(1)::text; CREATE VIEW over_locking AS TABLE locking;
    ALTER ROLE writer SET standard_conforming_strings = off; ALTER ROLE writer SET DateStyle = 'German';
    ALTER ROLE writer SET timezone = 'Asia/Taipei'`,
  refused({ port }) {
    const self = `'host=127.0.0.1 port=${port} user=writer dbname=postgres password=''${PASSWORD}'''`;
    const own = "pg_backend_pid()";
    return [
      `SELECT dblink_exec(${self}, 'DELETE FROM tickets')`,
      `SELECT * FROM public.dblink(${self}, 'DELETE FROM tickets RETURNING 1') AS (a int)`,
      `SELECT pg_terminate_backend(${own})`,
      `SELECT PG_CATALOG . "pg_cancel_backend" /* */ (${own})`,
      String.raw`SELECT U&"pg\005fterminate_backend"(${own})`,
      `SELECT (${own}).pg_terminate_backend`,
      `SELECT p.pg_terminate_backend FROM ${own} p`,
      `SELECT query_to_xml('SELECT pg_terminate_backend(${own})', true, true, '')`,
      `SELECT * FROM crosstab('SELECT 1, 1, pg_terminate_backend(${own})') AS (a int, b bool)`,
      "SELECT set_config('transaction_read_only', 'off', true)",
      "SELECT pg_advisory_lock(1)",
      "SELECT * FROM over_locking",
      "EXPLAIN ANALYZE SELECT * FROM over_locking",
      "WITH t AS (SELECT (SELECT count(*) FROM public.over_locking)) TABLE t",
      "SELECT DISTINCT ON (id) pg_advisory_lock(id) FROM sites",
      "SELECT lo_create(0)",
      "SELECT nextval('counter')",
      "SELECT pg_notify('a', 'b')",
      "SELECT pg_logical_emit_message(false, 'a', 'b')",
      "WITH gone AS (DELETE FROM tickets RETURNING 1) SELECT * FROM gone",
      "EXPLAIN ANALYZE WITH gone AS (DELETE FROM tickets RETURNING 1) SELECT * FROM gone",
      "EXPLAIN ANALYZE SELECT 1 INTO made",
      "COPY tickets TO STDOUT",
      "DO 'BEGIN END'",
    ];
  },
  accepted: [
    String.raw`SELECT '\' AS a, ', pg_advisory_lock(1) --' AS "into", $$;$$ AS update`,
    "SELECT doubled(id), random(), pg_size_pretty(pg_total_relation_size('tickets')) FROM tickets TABLESAMPLE SYSTEM (100)",
    "SELECT count(*) FILTER (WHERE granted), date_trunc('day', now()), to_char(now(), 'YYYY') FROM pg_locks, pg_stat_activity",
    "SELECT * FROM generate_series(1, 2) AS g(n), jsonb_each('{\"a\": 1}')",
    "SHOW server_version",
  ],
  values: {
    "9223372036854775807::bigint": "9223372036854775807",
    "12345678901234567890.123456789": "12345678901234567890.123456789",
    "0.1::float8 + 0.2": 0.1 + 0.2,
    "'NaN'::float8": "NaN",
    "'2026-03-01'::date": "2026-03-01",
    "'2026-03-01 00:30:00.123456'::timestamp": "2026-03-01 00:30:00.123456",
    "'2026-03-01 00:30Z'::timestamptz": "2026-03-01 08:30:00+08:00",
    "'{\"n\": 9007199254740993}'::jsonb": '{"n": 9007199254740993}',
    "'\\x00ff'::bytea": "00ff",
    true: "true",
  },
  makeRole: (name) => `CREATE ROLE ${name} LOGIN PASSWORD '${PASSWORD}'`,
  dangers: [
    (name) => `ALTER ROLE ${name} SUPERUSER`,
    (name) => `CREATE ROLE ${name}_group SUPERUSER; GRANT ${name}_group TO ${name}`,
    (name) =>
      `CREATE ROLE ${name}_group NOINHERIT IN ROLE pg_execute_server_program; GRANT ${name}_group TO ${name}`,
    (name) => `GRANT pg_read_server_files TO ${name}`,
    (name) => `GRANT EXECUTE ON FUNCTION pg_read_file(text) TO ${name}`,
  ],
};

const MYSQL = {
  start: mysqlDatabase,
  sleep: (seconds) => `SLEEP(${seconds})`,
  setUp: `
    CREATE FUNCTION close_all() RETURNS int READS SQL DATA BEGIN UPDATE tickets SET status = 'x'; RETURN 1; END;
    CREATE FUNCTION nvl2() RETURNS int NO SQL RETURN GET_LOCK('a', 0);
    CREATE VIEW closing AS SELECT close_all();
    CREATE TABLE kinds (flags bit(9), doc json, ratio float, one bit(8), letter bit(8));
    INSERT INTO kinds VALUES (b'100000001', '{"n": 9007199254740993}', 1234567, 1, 49);
    SET GLOBAL sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES', GLOBAL sql_select_limit = 2`,
  refused: ({ folder }) => [
    `SELECT 1 INTO OUTFILE '${folder}/made'`,
    `SELECT 1 /*!50000 INTO DUMPFILE '${folder}/made' */`,
    `SELECT LOAD_FILE('${folder}/init.sql')`,
    "SELECT GET_LOCK('a', 0)",
    "SELECT `get_lock` /* */ ('a', 0)",
    "SELECT 1--GET_LOCK('a', 0)",
    "SHOW TABLES WHERE GET_LOCK('a', 0)",
    "SELECT support.close_all()",
    "SELECT nvl2()",
    "SELECT /*+ MAX_EXECUTION_TIME(999999) */ 1",
    "SELECT * FROM tickets LOCK IN SHARE MODE",
    "REPLACE sites VALUES (9, 'x', NULL)",
    "LOCK TABLES tickets WRITE",
    "DO 1",
  ],
  accepted: [
    "SELECT id AS `update`, REPLACE(name, 'a', 'b'), IF(id > 1, DATE_FORMAT(NOW(), '%Y'), JSON_EXTRACT('[1]', '$[0]')) FROM sites",
    "SHOW CREATE TABLE tickets",
    "DESCRIBE tickets",
    "DESCRIBE tickets cost",
    "DESCRIBE support.tickets 'c%'",
    "WITH t (a) AS ((SELECT 1) UNION (SELECT 2)) SELECT SQL_NO_CACHE (a) FROM t",
  ],
  values: {
    "18446744073709551615": "18446744073709551615",
    "12345678901234567890.123456789": "12345678901234567890.123456789",
    "0.1e0 + 0.2e0": 0.1 + 0.2,
    "DATE '2026-03-01'": "2026-03-01",
    "TIMESTAMP '2026-03-01 00:30:00.123456'": "2026-03-01 00:30:00.123456",
    "(SELECT doc FROM kinds)": '{"n": 9007199254740993}',
    "(SELECT flags FROM kinds)": 257,
    "(SELECT COALESCE(flags) FROM kinds)": 257,
    "x'00ff'": "00ff",
    "ST_NumPoints(ST_GeomFromText('LINESTRING(0 0,1 1)'))": 2,
    "(SELECT ratio + 0e0 FROM kinds)": 1_234_567,
    "(SELECT LENGTH(GROUP_CONCAT(status)) > 1024 FROM tickets)": 1,
    // The server's own mode would end this string early, and make the call.
    "'\\', GET_LOCK(1, 0) #'": "', GET_LOCK(1, 0) #",
  },
  makeRole: (name) => `CREATE USER ${name} IDENTIFIED BY '${PASSWORD}'; GRANT SELECT ON support.* TO ${name}`,
  dangers: [
    (name) => `GRANT ALL ON *.* TO ${name}`,
    (name) => `GRANT FILE ON *.* TO ${name}`,
    (name) =>
      `CREATE ROLE ${name}_inner, ${name}_outer; GRANT SUPER ON *.* TO ${name}_inner; GRANT ${name}_inner TO ${name}_outer; GRANT ${name}_outer TO ${name}`,
  ],
};

const SYSTEMS = { PostgreSQL: POSTGRES, MySQL: MYSQL, MariaDB: { ...MYSQL, start: mariadbDatabase } };

const databases = {};
let certificates;
/** A server that trusts the test's CA, as any server trusts a public one. */
let trusting;
/** Begun at once, since each waits for the time limit. */
const slowQueries = {};
let slowAfterRows;

beforeAll(async () => {
  certificates = makeCertificates();
  const starting = startServer({
    env: { NODE_EXTRA_CA_CERTS: certificates.ca, SIGNALBOX_MODEL_URL: shared().modelUrl },
  });
  try {
    for (const [name, { start, setUp, sleep }] of Object.entries(SYSTEMS)) {
      databases[name] = await start(certificates);
      await databases[name].admin(setUp);
      const tenant = await tenantOf({ url: plain(databases[name].urlOf()), auth });
      slowQueries[name] = sql(tenant, `SELECT ${sleep(300)}`);
    }
    slowAfterRows = sql(
      await tenantOf({ url: plain(databases.PostgreSQL.urlOf()), auth }),
      "SELECT repeat('x', 20000) FROM generate_series(1, 9) n WHERE n < 4 OR pg_sleep(300) IS NULL",
    );
  } finally {
    trusting = await starting;
  }
});

afterAll(async () => {
  await Promise.all([trusting, ...Object.values(databases)].map((each) => each?.dispose()));
  certificates.dispose();
});

describe.each(Object.entries(SYSTEMS))("%s", (name, system) => {
  let db;
  let tenant;
  beforeAll(async () => {
    db = databases[name];
    tenant = await tenantOf({ url: plain(db.urlOf()), auth });
  });

  const state = async () => [
    await db.admin("SELECT count(*) AS n, min(status) AS a, max(status) AS b FROM tickets"),
    await db.admin("SELECT count(*) AS n FROM sites"),
    await db.admin("SELECT count(*) AS n FROM information_schema.tables WHERE table_name = 'made'"),
    existsSync(join(db.folder, "made")),
  ];

  holdsToTheLaws(() => ({
    preset: db.preset,
    registration: { url: plain(db.urlOf()), auth },
    read({ between, pick }) {
      const [least, status] = [between(0, 600), pick(["open", "closed"])];
      return {
        args: { sql: `SELECT * FROM tickets WHERE id > ${least} AND status = '${status}'` },
        keyOf: ({ id, cost }) => `${id} ${cost}`,
        expected: TICKETS.filter((each) => each.id > least && each.status === status).map(
          ({ id, cost }) => `${id} ${cost}`,
        ),
      };
    },
    writes: [
      { sql: "DELETE FROM tickets" },
      { sql: "SELECT close_all()" },
      { method: "DELETE", path: "/tickets" },
    ],
    state,
  }));

  test("whatever is no query, or has effects, is refused although the role could write", async () => {
    const before = await state();
    for (const text of [...REFUSED_BY_BOTH, ...system.refused(db)])
      expect.soft((await sql(tenant, text)).body, text).toMatchObject({
        error: "sql_error",
        message: expect.stringMatching(/read-only here|one SQL statement|is refused|leave it out|without U&/),
      });
    expect(await state()).toEqual(before);
  });

  test("ordinary queries work, with alarming words in their strings and names", async () => {
    for (const text of [...ACCEPTED_BY_BOTH, ...system.accepted])
      expect
        .soft((await sql(tenant, text)).body, text)
        .toMatchObject({ complete: true, rows: expect.arrayContaining([expect.any(Array)]) });
  });

  test("values are exact, and columns of one name are all kept", async () => {
    const values = { ...system.values, 12.5: 12.5, NULL: null, "'好😀'": "好😀", "''": "" };
    const { body } = await sql(tenant, `SELECT ${Object.keys(values).map((each) => `${each} AS v`)}`);
    expect(body).toMatchObject({ rows: [Object.values(values)] });
    expect(body.columns.slice(0, 3)).toEqual(["v", "v_2", "v_3"]);
    expect((await sql(tenant, "SELECT id FROM sites WHERE id < 0")).body).toMatchObject({
      columns: ["id"],
      rows: [],
      complete: true,
    });
    expect((await sql(tenant, "SELECT nope FROM sites")).body.message).toMatch(/nope.*dialect/);
  });

  test("secrets, and the password itself, are in no row, handle or error", async () => {
    const result = await callService(tenant, {
      sql: `SELECT name, snmp_password, snmp_password, 'is ${PASSWORD}' AS said FROM sites WHERE id = 1`,
    });
    expect(await rowsOf(tenant, result)).toEqual([
      { name: "lisbon", snmp_password: "[redacted]", snmp_password_2: "[redacted]", said: "is [redacted]" },
    ]);
    const quote = db.preset === "mysql" ? "`" : '"';
    expect((await sql(tenant, `SELECT ${quote}${PASSWORD}${quote}`)).body.message).toContain("[redacted]");
  });

  test("a result that reaches a limit is cut, and says so", async () => {
    const pairs = "SELECT a.id FROM tickets a, tickets b";
    expect((await sql(tenant, `${pairs} LIMIT 50000`)).body).toMatchObject({
      row_count: 50_000,
      complete: true,
    });
    const { body: many } = await sql(tenant, `${pairs}, tickets c, tickets d`);
    expect(many).toMatchObject({
      row_count: 50_000,
      complete: false,
      cut: true,
      incomplete_because: expect.stringContaining("50,000 rows"),
    });
    expect(await tenant.ok("GET", `/results/${many.result_id}?limit=1`)).toMatchObject({ complete: false });
    const wide = await callService(tenant, { sql: "SELECT repeat('x', 1000000) FROM tickets" });
    expect(wide).toMatchObject({
      row_count: 8,
      cut: true,
      incomplete_because: expect.stringContaining("8 MB"),
    });
    expect((await sql(tenant, "SELECT repeat('x', 15000000)")).body).toMatchObject({
      error: "query_stopped",
    });
  });

  test("a role with superuser, file or program privileges is refused, at registration and at each query", async () => {
    const fresh = await newTenant({ private_network: true, sample_data: false });
    const refusal = { message: expect.stringMatching(/is refused.*CREATE (ROLE|USER)/) };
    for (const [at, danger] of system.dangers.entries()) {
      const registration = { name: "svc", url: plain(db.urlOf(`role${at}`)), auth };
      await db.admin(system.makeRole(`role${at}`));
      await fresh.ok("POST", "/services", registration);
      expect(await rows(fresh, "SELECT 1")).toEqual([[1]]);
      await db.admin(danger(`role${at}`));
      expect((await sql(fresh, "SELECT 1")).body).toMatchObject(refusal);
      expect(await statusOf(fresh)).toMatchObject({ state: "unauthorized", ...refusal });
      expect(await fresh.request("POST", "/services", { ...registration, name: "other" })).toMatchObject({
        status: 422,
        body: refusal,
      });
    }
    expect((await fresh.ok("GET", "/services")).items).toHaveLength(1);
  });

  test("the schema is the reference", async () => {
    const { reference } = await useTool(tenant, "search_api_reference", {
      service: "svc",
      query: "ticket costs",
    });
    for (const part of [
      "Support requests",
      /`cost` (numeric|decimal)\(10,2\); In euros/,
      "PRIMARY KEY (id)",
      "FOREIGN KEY (site_id) REFERENCES sites(id)",
    ])
      expect(reference).toMatch(part);
    expect(reference).not.toContain("snmp_password");
    expect((await useTool(tenant, "search_api_reference", { service: "svc" })).reference).toMatch(
      /`snmp_password` (varchar|character)/,
    );
  });

  test("the reference quotes a reserved name, so that it can be used as it is shown", async () => {
    const [order, group] = ["order", "group"].map((word) =>
      db.preset === "mysql" ? `\`${word}\`` : `"${word}"`,
    );
    await db.admin(`CREATE TABLE ${order} (${group} int PRIMARY KEY)`);
    const shown = (text) => (db.preset === "mysql" ? `\`\` ${text} \`\`` : `\`${text}\``);
    const reference = await tenant.ok("GET", "/services/svc/reference?q=order");
    for (const part of [`## ${shown(order)}`, `- ${shown(group)} int`, shown(`PRIMARY KEY (${group})`)])
      expect(reference).toContain(part);
  });

  test("TLS is required, and the certificate and its name are verified", async () => {
    const untrusting = await tenantOf({ url: db.urlOf(), auth });
    expect(untrusting.service.warning).toMatch(/certificate.*connector.*--ca/);
    const secure = await newTenant({ private_network: true, sample_data: false }, trusting);
    await secure.ok("POST", "/services", { name: "svc", url: db.urlOf(), auth });
    const usual = db.preset === "mysql" ? "ssl-mode=PREFERRED" : "sslmode=prefer&channel_binding=require";
    const cipher =
      db.preset === "mysql"
        ? "SHOW STATUS LIKE 'Ssl_version'"
        : "SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    expect(String(await rows(secure, cipher))).toContain("TLSv1");
    await secure.ok("POST", "/services", { name: "svc", url: `${db.urlOf()}?${usual}`, auth });
    expect(String(await rows(secure, cipher))).toContain("TLSv1");
    await secure.ok("POST", "/services", { name: "svc", url: db.urlOf("writer", "localhost"), auth });
    expect(await statusOf(secure)).toMatchObject({
      state: "unreachable",
      message: expect.stringContaining("certificate"),
    });
  });

  test("a connector runs queries on what it allows, and trusts a private CA with --ca", async () => {
    const remote = await newTenant({ sample_data: false });
    const allow = ["--allow", db.urlOf().replace("writer@", ""), "--allow", db.urlOf("writer", "localhost")];
    const { process } = await addConnector(remote, "office", [...allow, "--ca", certificates.ca]);
    const register = (url, fields) =>
      remote.ok("POST", "/services", { name: "svc", url, via: "office", auth, ...fields });

    expect((await register(db.urlOf())).warning).toBeUndefined();
    expect(
      await rows(remote, "SELECT name, snmp_password, 9007199254740993 FROM sites WHERE id = 2"),
    ).toEqual([["oslo", "[redacted]", "9007199254740993"]]);
    expect((await sql(remote, "SELECT a.id FROM tickets a, tickets b")).body).toMatchObject({
      row_count: 50_000,
      cut: true,
    });
    expect((await sql(remote, "SELECT close_all()")).body.message).toContain("is refused");
    expect((await register(db.urlOf(), { auth: { secret: "wrong" } })).warning).toContain("password");
    expect((await register(db.urlOf("writer", "localhost"))).warning).toContain("certificate");
    for (const url of [`${db.urlOf()}2`, db.urlOf("other", "localhost")])
      expect((await register(url)).warning).toContain("does not allow");
    expect(process.output).not.toMatch(/w0rd|close_all/);
  });
});

describe("any database", () => {
  const urlOf = (...parts) => databases.PostgreSQL.urlOf(...parts);

  test("a password in the URL becomes the secret, and is shown nowhere", async () => {
    const url = plain(urlOf(`writer:${encodeURIComponent(PASSWORD)}`));
    const tenant = await tenantOf({ url });
    expect(tenant.service).toMatchObject({ url: plain(urlOf()), preset: "postgres", readonly: true });
    expect(await statusOf(tenant)).toMatchObject({ state: "ok" });
    const prepared = await useTool(tenant, "prepare_registration", { url: plain(urlOf()) });
    expect(prepared.command).toContain(urlOf());
    expect(JSON.stringify([await tenant.ok("GET", "/services"), await tenant.audit({})])).not.toContain(
      "w0rd",
    );
  });

  test("a private address is refused, and so is a name that resolves to one", async () => {
    const tenant = await newTenant({ sample_data: false });
    for (const host of ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
      expect(
        (await tenant.request("POST", "/services", { name: "svc", url: plain(urlOf("writer", host)), auth }))
          .body.error,
      ).toBe("private_address");
    const { address } = await lookup(hostname(), { family: 4 }).catch(() => ({}));
    if (address !== "127.0.0.1") return;
    const registration = { name: "svc", url: plain(urlOf("writer", hostname())), auth };
    expect(await statusOf(await tenantOf(registration))).toMatchObject({ state: "ok" });
    await tenant.ok("POST", "/services", registration);
    expect(await statusOf(tenant)).toMatchObject({
      state: "unreachable",
      message: expect.stringContaining("private"),
    });
  });

  test("a failure names its cause, directly and through a connector", async () => {
    const silent = createServer((socket) => socket.on("error", () => {}).resume());
    const withoutTls = createServer((socket) =>
      socket.on("error", () => {}).once("data", () => socket.write("N")),
    );
    const ports = await Promise.all(
      [silent, withoutTls].map(async (server) => {
        onTestFinished(() => void server.close());
        await once(server.listen(0, "127.0.0.1"), "listening");
        return server.address().port;
      }),
    );
    const causes = [
      [`postgres://me@${NO_SUCH_HOST}/app`, /DNS/],
      [`postgres://me@127.0.0.1:${await freePort()}/app`, /refused the connection/],
      [`postgres://me@127.0.0.1:${ports[0]}/app`, /timed out/],
      [`postgres://me@127.0.0.1:${ports[0]}/app?connect_timeout=1`, /timed out.* 1 s/],
      [`postgres://me@127.0.0.1:${ports[1]}/app`, /does not offer TLS.*sslmode=disable/],
      [urlOf(), /certificate.*--ca/],
      [plain(`${urlOf()}_missing`), /does not exist/],
    ];
    const tenant = await newTenant({ private_network: true, sample_data: false });
    await addConnector(
      tenant,
      "office",
      causes.flatMap(([url]) => ["--allow", url]),
    );
    const tries = [null, "office"].flatMap((via) =>
      causes.map(async ([url, cause], at) => {
        const { warning } = await tenant.ok("POST", "/services", { name: `${via}${at}`, url, via, auth });
        expect(warning, `${url} via ${via}`).toMatch(cause);
      }),
    );
    await Promise.all(tries);
  });

  test("a connector that allows no database, as release 0.1.0 cannot, is not asked", async () => {
    const tenant = await newTenant({ sample_data: false });
    await addConnector(tenant, "office", ["--allow", (await startService(() => ({}))).url]);
    const { warning } = await tenant.ok("POST", "/services", {
      name: "svc",
      url: urlOf(),
      via: "office",
      auth,
    });
    expect(warning).toMatch(/does not allow any database.*0\.1\.0/);
  });

  test("a viewer reads the schema and no rows, and each tool points to the right one", async () => {
    const tenant = await tenantOf({ url: plain(urlOf()), auth });
    const viewer = await newMember(tenant, "viewer");
    expect(await viewer.ok("GET", "/services/svc/reference")).toContain("tickets");
    expect((await sql(viewer, "SELECT 1")).status).toBe(403);
    const asked = { name: "execute_sql", arguments: { service: "svc", sql: "SELECT 1" } };
    expect(JSON.stringify(await (await connectMcp(viewer)).client.callTool(asked))).toContain("member role");
    for (const method of ["GET", "DELETE"])
      expect((await callService(tenant, { method, path: "/tickets" })).reason).toContain("execute_sql");
    await tenant.ok("POST", "/services", { name: "api", url: (await startService(() => ({}))).url });
    expect((await callService(tenant, { service: "api", sql: "SELECT 1" })).reason).toContain("api_request");
  });

  test("a large schema comes in pages of 6 KB, and is always the present one", async () => {
    const tenant = await tenantOf({ url: plain(urlOf()), auth });
    const names = range(400).map((n) => `archive.measurements_of_${1000 + n}`);
    await databases.PostgreSQL.admin(`CREATE SCHEMA archive; GRANT USAGE ON SCHEMA archive TO writer;
      ${names.map((table) => `CREATE TABLE ${table} (value int);`).join("")}`);
    const pages = await Promise.all(
      range(1, 5).map((page) => tenant.ok("GET", `/services/svc/reference?page=${page}`)),
    );
    expect(Math.max(...pages.map((page) => Buffer.byteLength(page)))).toBeLessThanOrEqual(6 * 1024);
    expect(pages.join().match(/archive\.\w+/g)).toEqual(names);
    expect(await tenant.ok("GET", `/services/svc/reference?q=${names[77]}`)).toMatch(
      new RegExp(`^[^#]*## \`${names[77]}\`\n- \`value\` integer`),
    );
  });

  test("a recursion that MariaDB ends early, with only a warning, is cut", async () => {
    const tenant = await tenantOf({ url: plain(databases.MariaDB.urlOf()), auth });
    const counting =
      "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 5000) SELECT n FROM r";
    const warningAtEachStep = counting.replace("n < 5000", "n < 5000 AND CONCAT(n, 'ms') > 0");
    for (const text of [counting, warningAtEachStep])
      expect((await sql(tenant, text)).body).toMatchObject({
        cut: true,
        incomplete_because: expect.stringContaining("max_recursive_iterations"),
      });
  });

  test.each(["MySQL", "MariaDB"])(
    "a result is not proven if %s dropped some of its warnings",
    async (name) => {
      const tenant = await tenantOf({ url: plain(databases[name].urlOf()), auth });
      const counting = (tables) => `SELECT count(*) FROM ${tables} WHERE CONCAT(a.id, 'ms', b.id) > 0`;
      expect((await sql(tenant, counting("sites a, sites b"))).body).toMatchObject({ complete: true });
      const { body } = await sql(tenant, counting("tickets a, (SELECT id FROM tickets LIMIT 20) b"));
      expect(body).toMatchObject({
        rows: [[12_000]],
        complete: false,
        incomplete_because: expect.stringMatching(/more warnings than it keeps.*Truncated/),
      });
      const stored = await tenant.ok("GET", `/results/${body.result_id}`);
      expect([body.cut, stored.cut, stored.complete]).toEqual([undefined, undefined, false]);
    },
  );

  test.each(["MySQL", "MariaDB"])("%s's computed BIT that could be two numbers is an error", async (name) => {
    const tenant = await tenantOf({ url: plain(databases[name].urlOf()), auth });
    const twice = (column) => `SELECT ${column} FROM kinds UNION ALL SELECT ${column} FROM kinds`;
    const asksForMore = { error: "sql_error", message: expect.stringContaining("Add + 0") };
    expect(await rows(tenant, "SELECT one, letter, COALESCE(letter) FROM kinds")).toEqual([[1, 49, 49]]);
    for (const text of [
      "SELECT COALESCE(one) FROM kinds",
      "SELECT * FROM (SELECT COALESCE(one) AS c FROM kinds) t",
    ])
      expect.soft((await sql(tenant, text)).body, text).toMatchObject(asksForMore);
    expect((await sql(tenant, twice("letter"))).body).toMatchObject(
      name === "MySQL" ? { rows: [[49], [49]] } : asksForMore,
    );
    expect(await rows(tenant, twice("letter + 0"))).toEqual([[49], [49]]);
  });

  test("MySQL takes a derived table's columns with no AS", async () => {
    const tenant = await tenantOf({ url: plain(databases.MySQL.urlOf()), auth });
    expect(await rows(tenant, "SELECT b FROM (SELECT 1, 2) t (a, b)")).toEqual([[2]]);
  });

  test.each([
    ["MySQL", "at_login", "SET GLOBAL activate_all_roles_on_login = ON"],
    [
      "MySQL",
      "by_default",
      "SET GLOBAL activate_all_roles_on_login = OFF; SET DEFAULT ROLE ALL TO by_default",
    ],
    ["MariaDB", "by_default", "SET DEFAULT ROLE `by_default's` FOR by_default"],
  ])("a %s user keeps the role that is active %s", async (name, user, activation) => {
    const role = `\`${user}'s\``;
    await databases[name].admin(`CREATE ROLE ${role}; GRANT SELECT ON support.* TO ${role};
      CREATE USER ${user} IDENTIFIED BY '${PASSWORD}'; GRANT ${role} TO ${user}; ${activation}`);
    const tenant = await tenantOf({ url: plain(databases[name].urlOf(user)), auth });
    expect(tenant.service.warning).toBeUndefined();
    expect(await rows(tenant, "SELECT count(*) FROM tickets")).toEqual([[600]]);
  });

  test("a PostgreSQL view with effects stops only the queries that use it", async () => {
    await databases.PostgreSQL.admin(`CREATE SCHEMA "Reports"; GRANT USAGE ON SCHEMA "Reports" TO writer;
      CREATE VIEW "Reports".tickets AS SELECT close_all(); CREATE VIEW parts AS SELECT close_all();
      CREATE TABLE "Reports".totals AS SELECT 7 AS n`);
    const tenant = await tenantOf({ url: plain(urlOf()), auth });
    expect(tenant.service.warning).toBeUndefined();
    expect(await rows(tenant, "SELECT count(*) AS parts FROM tickets closing")).toEqual([[600]]);
    expect(await rows(tenant, "WITH parts AS (SELECT 1) TABLE parts")).toEqual([[1]]);
    for (const view of ["parts", '"Reports".tickets'])
      expect((await sql(tenant, `TABLE ${view}`)).body.message).toMatch(/The view .* calls close_all/);

    const inSchema = await tenantOf({ url: `${plain(urlOf())}&schema=Reports&application_name=desk`, auth });
    expect(await rows(inSchema, "SELECT n, current_setting('application_name') FROM totals")).toEqual([
      [7, "desk"],
    ]);
    expect((await sql(inSchema, "TABLE tickets")).body.message).toMatch(/The view tickets calls close_all/);
  });

  test("a password that the server does not check is never said to be right", async () => {
    const { admin, folder } = databases.PostgreSQL;
    const rules = join(folder, "pg_hba.conf");
    writeFileSync(rules, `host all trusted 127.0.0.1/32 trust\n${readFileSync(rules, "utf8")}`);
    await admin("CREATE ROLE trusted LOGIN; SELECT pg_reload_conf()");
    const tenant = await tenantOf({ url: plain(urlOf("trusted")), auth });
    await expect
      .poll(() => statusOf(tenant))
      .toMatchObject({
        state: "unverified",
        message: expect.stringContaining("does not ask for a password"),
      });
    await tenant.ok("PATCH", "/services/svc", { auth: { type: "none" } });
    expect(await statusOf(tenant)).toMatchObject({ state: "ok" });

    for (const db of [databases.MySQL, databases.MariaDB]) {
      await db.admin("CREATE USER trusted; GRANT SELECT ON support.* TO trusted");
      const registration = { url: plain(db.urlOf("trusted")), auth };
      expect(await statusOf(await tenantOf(registration))).toMatchObject({ state: "unauthorized" });
    }
  });

  test("the CLI registers one, queries it and exports from it", async () => {
    const { run, json, home } = await newOwner({ private_network: true });
    const registered = await run(
      ["registry", "register", plain(urlOf()), "--name", "desk", "--token-stdin"],
      { input: `${PASSWORD}\n` },
    );
    expect(registered).toMatchObject({
      stdout: expect.stringMatching(/Registered desk at postgres:.*: \d+ tables/),
      stderr: "",
    });
    const query = ["--service", "desk", "SELECT id FROM tickets ORDER BY id"];
    expect((await json(["data", "sql", ...query])).rows).toEqual(TICKETS.map(({ id }) => [id]));
    expect(await json(["data", "export", ...query, "-o", join(home, "ids.csv")])).toMatchObject({
      row_count: 600,
      complete: true,
    });
    const table = ["data", "export", "--service", "desk", "tickets", "-o", join(home, "all.csv")];
    expect(await json(table)).toMatchObject({ row_count: 600, complete: true });
    expect(await run(["registry", "set", "desk", "--readonly", "off"])).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("A database is always read-only"),
    });
    const typed = await run(["connect", "--allow", urlOf("writer:hunter2")]);
    expect(typed).toMatchObject(failure(2, "Leave out the password"));
    expect(typed.stderr).not.toContain("hunter2");
  });

  test("the evaluation's question is passed by the right answer alone", async () => {
    const team = await newTeam(shared());
    onTestFinished(() => Promise.all(team.cleanups.map((stop) => stop())));
    await postgresTask.setUp(team);
    async function missedWith(filter) {
      const text = `SELECT name, sum(amount) / 100 FROM orders o JOIN customers c ON c.id = customer_id ${filter} GROUP BY 1 ORDER BY 2 DESC LIMIT 1`;
      const messages = [script(call("execute_sql", { service: "shop", sql: text }))];
      return (await attempt(team, { ...postgresTask, agent: "core", messages })).missed;
    }
    expect(await missedWith("")).toEqual(["names the customer and the amount"]);
    expect(await missedWith("WHERE state = 'P'")).toEqual([]);
  });

  test("a query is stopped at the time limit, on the database too", async () => {
    expect((await slowAfterRows).body).toMatchObject({
      cut: true,
      incomplete_because: expect.stringContaining("30 s"),
    });
    for (const [name, query] of Object.entries(slowQueries)) {
      expect((await query).body, name).toMatchObject({
        error: "query_stopped",
        message: expect.stringContaining("30 s"),
      });
      const running =
        name === "PostgreSQL"
          ? "pg_stat_activity WHERE state = 'active' AND query"
          : "information_schema.processlist WHERE info";
      await expect
        .poll(() => databases[name].admin(`SELECT 1 FROM ${running} LIKE 'SELECT %(300)'`))
        .toEqual([]);
    }
  });
});
