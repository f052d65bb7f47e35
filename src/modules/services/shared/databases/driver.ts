import { ApiError } from "../../../../shared/errors.ts";
import { hostAndPort, type TcpSocket } from "../../../../shared/sockets.ts";
import type { Cell } from "../../../../shared/tables.ts";
import type { DatabaseAddress, DatabaseRows } from "../../contract/databases.ts";
import type { Statement } from "./parameters.ts";
import type { Mention } from "./statement.ts";
import type { Wire } from "./wire.ts";

export interface RowSink {
  columns(names: string[]): void;
  row(cells: Cell[]): void;
}

/** One connection, for one query. Nothing is ever committed. */
export interface Session {
  /** The server let the user in without asking for the password. */
  wasTrusted?: boolean;
  /** Begins a read-only transaction, in which the server itself ends a statement after `timeoutMs`. */
  begin(timeoutMs: number): Promise<void>;
  /** The role's superuser, file and program privileges, by name. */
  dangerousPrivileges(): Promise<string[]>;
  /** Throws if a name stands for a function that may do more than read. */
  requireNoEffects(mentions: Mention[], sql: string): Promise<void>;
  /** Says so if the server cut the result short by itself, or may have. */
  query(statement: Statement, sink: RowSink): Promise<Pick<DatabaseRows, "cutBecause" | "unprovenBecause">>;
  /** Tells the server that we are leaving, which keeps a warning out of its log. */
  quit(): void;
}

export interface Driver {
  /** Throws for what can be refused without asking the server. */
  check?(mentions: Mention[]): void;
  /** Starts TLS, if that comes before the driver speaks. */
  secure?(socket: TcpSocket, address: DatabaseAddress): Promise<void>;
  logIn(wire: Wire, address: DatabaseAddress): Promise<Session>;
  /** An error from the server or the driver, as the caller should see it. Nothing if the connection just broke. */
  explain(error: Error, address: DatabaseAddress): ApiError | undefined;
  /** The statements that make a role which only reads. */
  suitableRole: string;
}

export const offersNoTls = (address: DatabaseAddress): ApiError =>
  new ApiError(
    "service_error",
    `${hostAndPort(address)} does not offer TLS. Turn it on there or, on a network that you trust, add ?sslmode=disable to the URL.`,
  );

export const loginRefused = (address: DatabaseAddress, why: string): ApiError =>
  new ApiError("service_login_failed", `${hostAndPort(address)} refused the user or the password: ${why}`);
