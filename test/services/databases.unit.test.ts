import { describe, expect, test } from "vitest";
import { databaseAddress, databaseUrl } from "../../src/modules/services/contract/databases.ts";
import { defaultServiceName } from "../../src/modules/services/contract/services.ts";
import { exactNumber } from "../../src/modules/services/shared/databases/numbers.ts";
import { readQuery } from "../../src/modules/services/shared/databases/statement.ts";

const callsIn = (sql, dialect) =>
  readQuery(sql, dialect)
    .filter(({ isCalled }) => isCalled)
    .map(({ name }) => name);

test.each([
  ["postgresql://me:s%40cret@DB.example.com/app", "postgres://me@db.example.com:5432/app"],
  ["postgres://me@db/app?sslmode=require", "postgres://me@db:5432/app"],
  [
    "mariadb://a%40b@[::1]:3307/my%20app?sslmode=disable",
    "mysql://a%40b@[::1]:3307/my%20app?sslmode=disable",
  ],
  ["postgres://me@db/app?sslmode=prefer", "postgres://me@db:5432/app"],
  ["postgres://me@db/app?sslmode=require&channel_binding=require", "postgres://me@db:5432/app"],
  ["mysql://me@db/app?ssl-mode=REQUIRED", "mysql://me@db:3306/app"],
  ["mysql://me@db/app?ssl-mode=DISABLED", "mysql://me@db:3306/app?sslmode=disable"],
  [
    "postgres://me@db/app?schema=a%40b&connect_timeout=5&application_name=x",
    "postgres://me@db:5432/app?application_name=x&connect_timeout=5&schema=a%40b",
  ],
  ["mysql://me@0x7f.1/app", "mysql://me@127.0.0.1:3306/app"],
])("%s is stored as %s", (typed, stored) => expect(databaseUrl(databaseAddress(typed))).toBe(stored));

test.each([
  "postgres://me@db/app?password=hunter2",
  "postgres://me@db/app?hunter2",
  "postgres://me@db/app?sslmode=hunter2",
  "postgres://me@db/app?sslmode=require&sslmode=disable",
  "postgres://me@db/app?host=/tmp",
  "postgres://me:12/hunter2@db/app",
  "postgres://me:12#hunter2@db/app",
  "postgres://me%00options@db/app",
  "postgres://me@%2Ftmp/app",
  "postgres:///app",
])("%s is refused, and not quoted", (typed) =>
  expect(() => databaseAddress(typed)).toThrow(/^(?!.*hunter2)(Expected|The option|An option)/),
);

test.each([
  ["postgres://me@db/app?sslrootcert=ca.pem", "sslrootcert is not supported"],
  ["postgres://me@db/app?options=-c%20role%3Dadmin", "options is not supported"],
  ["mysql://me@db/app?schema=other", "schema is not supported"],
  ["mysql://me@db/app?sslaccept=accept_invalid_certs", "sslaccept takes strict"],
  ["postgres://me@db/app?application_name=a%00options", "application_name takes a name"],
  ["postgres://me@db/app?sslmode=disable&channel_binding=require", "channel_binding asks for TLS"],
  ["mysql://me@db/app?sslmode=disable&ssl-mode=REQUIRED", "ssl-mode asks for TLS"],
])("%s is refused by the option's name", (typed, words) =>
  expect(() => databaseAddress(typed)).toThrow(words),
);

test("a capital in the host is kept in the default name", () =>
  expect(defaultServiceName("postgres://me@Localhost/app")).toBe("localhost"));

test.each([
  ["12.50", 12.5],
  ["-0.000000100", -1e-7],
  ["9007199254740991", 9_007_199_254_740_991],
  ["9007199254740992", "9007199254740992"],
  ["9007199254740993.00", "9007199254740993.00"],
  ["0.1000000000000000055", "0.1000000000000000055"],
  ["NaN", "NaN"],
  ["-Infinity", "-Infinity"],
])("the number %s is given as %j", (text, cell) => expect(exactNumber(text)).toBe(cell));

describe("a call is found wherever the server would find it, and nowhere else", () => {
  test.each([
    ["postgres", `SELECT F /* a /* b */ c */ (1), "G"(2), s.h\n(3)`, ["f", "G", "h"]],
    ["postgres", String.raw`SELECT '\', f(1) --'`, ["f"]],
    ["postgres", String.raw`SELECT E'\', f(1)', g(2)`, ["g"]],
    ["postgres", "SELECT E'a'\n'\\'', f(1) --'", ["f"]],
    ["postgres", "SELECT $a$ $b$ f(1) $a$, x$a$, g(2) -- $a$", ["g"]],
    ["postgres", "SELECT 1 --\rf(1)", ["f"]],
    ["postgres", "SELECT 1 # f(1)", ["f"]],
    ["postgres", "SELECT * FROM f(a) AS (values int)", ["f", "as"]],
    ["postgres", "WITH t(a, b) AS (SELECT 1, 2) TABLE t", ["as"]],
    ["postgres", "SELECT DISTINCT ON (a) f(b)", ["on", "f"]],
    ["mysql", "WITH t (a) AS ((SELECT f(b)) UNION SELECT 2) TABLE t", ["as", "f"]],
    ["mysql", "SELECT (1) + f(a) FROM (SELECT 1, 2) t (a, b)", ["select", "f", "from"]],
    ["mysql", "SELECT 1--f(1)", ["f"]],
    ["mysql", "SELECT 1 -- f(1)\r g(2)\n, h(3) # i(4)", ["h"]],
    ["mysql", "SELECT /* /* */ f(1) # */", ["f"]],
    ["mysql", String.raw`SELECT '\'', "\"", f(1), ${"`g`"}(2) -- '`, ["f", "g"]],
    ["mysql", "SELECT t.2024_total, t.update FROM t;;", []],
  ])("%s: %j", (dialect, sql, calls) => expect(callsIn(sql, dialect)).toEqual(calls));
});

test.each([
  ["postgres", "SELECT 1; SELECT 2", /one SQL statement/],
  ["postgres", "-- nothing", /no SQL statement/],
  ["postgres", "SELECT 'open", /not closed/],
  ["postgres", "SELECT 1 /* /* */", /not closed/],
  ["postgres", "SELECT 1\0", /NUL/],
  ["postgres", String.raw`SELECT U&"\0066"(1)`, /U&/],
  ["postgres", "EXPLAIN (ANALYZE, FORMAT JSON) CREATE TABLE t AS SELECT 1", /Only queries/],
  ["postgres", "EXPLAIN ANALYZE SELECT 1. INTO t", /INTO/],
  ["postgres", "EXPLAIN ANALYZE SELECT 1 AS as INTO t", /INTO/],
  ["postgres", "EXPLAIN ANALYZE SELECT 1_000. INTO t", /space/],
  ["mysql", "SELECT 1.0into @a", /space/],
  ["mysql", "SELECT f 1.e(1)", /space/],
  ["mysql", String.raw`SELECT \Ninto @a`, /backslash/],
  ["mysql", "SELECT 1 /*M!100000 , 2 */", /runs what is in/],
  ["postgres", "EXPLAIN EXECUTE prepared", /Only queries/],
  ["mysql", "DESC ANALYZE INSERT t VALUES (1)", /Only queries/],
])("%s: %j is refused", (dialect, sql, words) => expect(() => readQuery(sql, dialect)).toThrow(words));
