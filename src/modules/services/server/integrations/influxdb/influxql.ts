/**
 * A statement starts the text, or follows a semicolon or a comment, after whatever InfluxDB may take for a space.
 * `INTO` comes before a `FROM`.
 */
const INFLUXQL_WRITE =
  /(?:^|;|\*\/|[\r\n])[^\p{L}\p{N}"'*/;\r\n]*(?:alter|create|delete|drop|grant|insert|kill|revoke|set)\b|(?<![a-z_])into\b.*from/isu;

const QUOTED = /"[^"\\\r\n]*"|'[^'\\\r\n]*'|[=!]~\s*\/(?!\*)[^/\\\r\n]*\//;
const COMMENT = /--[^\r\n\0]*|\/\*.*?\*\//;
/** A regular expression never follows a closing bracket, and ends on its own line. */
const DIVISION = /\)\s*\/(?!\*)|\/(?!\*|[^\r\n]*\/)/;
/** An escape, or a slash that may start a regular expression, could hide a quote. All that follows it is kept. */
const UNCERTAIN = /["'/\\].*/;

const TOKEN = new RegExp(
  `(${QUOTED.source})|(${COMMENT.source})|${DIVISION.source}|${UNCERTAIN.source}`,
  "gs",
);

/** Leaves out quoted text and comments, as far as it is certain where they are. */
const withoutQuoted = (query: string): string =>
  query.replace(TOKEN, (text, quoted, comment) => (quoted ? '""' : comment ? "\n" : text));

export const writesInInfluxql = (query: string): boolean => INFLUXQL_WRITE.test(withoutQuoted(query));

/** It can find too many, but never too few. */
export const statementsIn = (query: string): string[] =>
  withoutQuoted(query)
    .split(";")
    .filter((statement) => statement.trim());

/** For a POST, which is a write unless it is known to be a read. */
export const onlyQueries = (query: string): boolean =>
  statementsIn(query).every((statement) => /^\s*(select|show|explain)\b/i.test(statement)) &&
  !writesInInfluxql(query);

/** `max-row-limit` stops these with no sign. It does not apply to a reply in chunks. */
export const listsTags = (query: string): boolean =>
  /\bshow\s+tag\s+(keys|values)\b/i.test(withoutQuoted(query));
