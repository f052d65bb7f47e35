import { attempt } from "es-toolkit";
import { z } from "zod";
import type { QueryJob } from "../../../shared/connector-link.ts";
import { hostAndPort, type TcpAddress } from "../../../shared/sockets.ts";
import { Cell } from "../../../shared/tables.ts";
import { type DatabaseOptions, readOptions } from "./database-options.ts";

export type Dialect = "postgres" | "mysql";

const DIALECTS: Record<string, Dialect> = {
  "postgres:": "postgres",
  "postgresql:": "postgres",
  "mysql:": "mysql",
  "mariadb:": "mysql",
};

export const PRODUCT_NAMES: Record<Dialect, string> = { postgres: "PostgreSQL", mysql: "MySQL" };

export const isDialect = (preset: string | null): preset is Dialect =>
  Object.hasOwn(PRODUCT_NAMES, String(preset));

const PORTS: Record<Dialect, number> = { postgres: 5432, mysql: 3306 };

/** The kind of database that a URL names, if it names one. */
export const dialectOf = (url: string): Dialect | undefined =>
  DIALECTS[/^\s*([a-z]+:)/i.exec(url)?.[1]?.toLowerCase() ?? ""];

export interface DatabaseAddress extends TcpAddress {
  dialect: Dialect;
  user: string;
  password: string;
  database: string;
  usesTls: boolean;
  options: DatabaseOptions;
}

/** Throws if it is no database's URL. The message never quotes the URL, which may hold a password. */
export function databaseAddress(text: string): DatabaseAddress {
  const [url, dialect] = [URL.parse(text), dialectOf(text)];
  // A URL of an unknown scheme keeps its host as typed. HTTP's rules make `0x7f.1` an address, and fold the case.
  const host = url?.hostname && URL.parse(`http://${url.hostname}`)?.hostname;
  const [, parts] = attempt(
    () => url && [url.username, url.password, url.pathname.slice(1)].map(decodeURIComponent),
  );
  // An @ after the host means that a password's / or ? ended the host early.
  if (!url || !dialect || !host || !parts || url.hash || /@/.test(url.pathname + url.search))
    throw new Error(
      "Expected postgres://user@host:port/database or mysql://…, with any special character percent-encoded",
    );
  const [user = "", password = "", database = ""] = parts;
  if (/\p{Cc}/u.test(user + database) || url.pathname.lastIndexOf("/") > 0)
    throw new Error("Expected a plain user name, and one database after the host");
  const port = Number(url.port) || PORTS[dialect];
  return {
    dialect,
    host: host.replace(/^\[|\]$/g, ""),
    port,
    user,
    password,
    database,
    ...readOptions(url.searchParams, dialect),
  };
}

/** One spelling for each address, and never with the password. */
export function databaseUrl(address: DatabaseAddress): string {
  const { dialect, user, database, usesTls, options } = address;
  const [who, path] = [
    user && `${encodeURIComponent(user)}@`,
    database && `/${encodeURIComponent(database)}`,
  ];
  const query = String(new URLSearchParams({ ...(!usesTls && { sslmode: "disable" }), ...options }));
  return `${dialect}://${who}${hostAndPort(address)}${path}${query && `?${query}`}`;
}

/** Values for a query's `:name`s. */
export type QueryParams = NonNullable<QueryJob["params"]>;

/** What one query gave. */
export const DatabaseRows = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(Cell)),
  /** The limit that it reached, if rows are missing. */
  cutBecause: z.string().max(500).optional(),
  /** Why rows may be missing, if that cannot be told. */
  unprovenBecause: z.string().max(500).optional(),
  /** The server did not ask for the password. */
  wasTrusted: z.boolean().optional(),
});
export type DatabaseRows = z.infer<typeof DatabaseRows>;

/** A connector's answer to a query. */
export const QueryAnswer = z.union([
  DatabaseRows,
  z.object({
    error: z.enum(["sql_error", "query_stopped", "invalid_request", "service_error", "service_login_failed"]),
    message: z.string(),
  }),
]);
