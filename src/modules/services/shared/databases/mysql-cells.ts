import type { Buffer } from "node:buffer";
import mysql, { type FieldPacket } from "mysql2";
import type { Cell } from "../../../../shared/tables.ts";
import { exactNumber, floatNumber } from "./numbers.ts";
import { refused } from "./tokens.ts";

const { Types, Charsets } = mysql;

const EXACT = [
  Types.TINY,
  Types.SHORT,
  Types.INT24,
  Types.LONG,
  Types.LONGLONG,
  Types.YEAR,
  Types.DECIMAL,
  Types.NEWDECIMAL,
];
const FLOATS = [Types.FLOAT, Types.DOUBLE];
/** These are sent as text, though their character set is said to be binary. */
const TEXTS = [Types.DATE, Types.NEWDATE, Types.TIME, Types.DATETIME, Types.TIMESTAMP, Types.JSON];

const BINARY_FLAG = 128;

/** Whether the server read it from a table, a temporary one too. MariaDB flags the others, and MySQL names no source. */
const isStored = ({ flags, table, orgTable, orgName }: FieldPacket, isMariaDb: boolean): boolean =>
  isMariaDb ? (Number(flags) & BINARY_FLAG) === 0 : Boolean(table ? orgTable : orgName);

/** A stored BIT comes as its bytes. A computed one comes as bytes or as digits, and nothing says which. */
function bitsOf(bytes: Buffer, field: FieldPacket, isMariaDb: boolean): string {
  const { name, columnLength = 0 } = field;
  const [asDigits, asBytes] = [bytes.toString(), BigInt(`0x0${bytes.toString("hex")}`)];
  if (!/^(0|[1-9]\d*)$/.test(asDigits)) return String(asBytes);
  if (bytes.length !== Math.ceil(columnLength / 8) || asBytes >= 2 ** columnLength) return asDigits;
  if (isStored(field, isMariaDb)) return String(asBytes);
  throw refused(
    `The server sends the BIT column ${name} in a form that could be two numbers. Add + 0 to it.`,
  );
}

export function cellOf(bytes: Buffer | null, field: FieldPacket, isMariaDb: boolean): Cell {
  const { columnType = Types.VARCHAR, characterSet } = field;
  if (bytes === null) return null;
  if (EXACT.includes(columnType)) return exactNumber(bytes.toString());
  if (FLOATS.includes(columnType)) return floatNumber(bytes.toString());
  if (columnType === Types.BIT) return exactNumber(bitsOf(bytes, field, isMariaDb));
  return bytes.toString(characterSet === Charsets.BINARY && !TEXTS.includes(columnType) ? "hex" : "utf8");
}
