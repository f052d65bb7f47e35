/**
 * A statement starts the text, or follows a semicolon or a comment, after whatever InfluxDB may take for a space.
 * `INTO` comes before a `FROM`.
 */
const INFLUXQL_WRITE =
  /(?:^|;|\*\/|[\r\n])[^\p{L}\p{N}"'*/;\r\n]*(?:alter|create|delete|drop|grant|insert|kill|revoke|set)\b|(?<![a-z_])into\b.*from/isu;

/**
 * Quoted text is left out, unless the query has a regular expression, an escape or a comment, any of which could hide a
 * quote.
 */
const withoutQuoted = (query: string): string =>
  /[/\\]|--/.test(query) ? query : query.replace(/"[^"\r\n]*"|'[^'\r\n]*'/g, '""');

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
