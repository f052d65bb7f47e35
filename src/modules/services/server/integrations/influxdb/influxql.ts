/** A statement starts the text, or follows a semicolon or a comment. `INTO` comes before a `FROM`. */
const INFLUXQL_WRITE =
  /(?:^|;|\*\/|[\r\n])[ \t]*(?:alter|create|delete|drop|grant|insert|kill|revoke|set)\b|(?<![a-z_])into\b.*from/is;

/**
 * Quoted text is ignored, unless the query has a regular expression, an escape or a comment, any of which could hide a
 * quote.
 */
export const writesInInfluxql = (query: string): boolean =>
  INFLUXQL_WRITE.test(/[/\\]|--/.test(query) ? query : query.replace(/"[^"\r\n]*"|'[^'\r\n]*'/g, '""'));

/** For a POST, which is a write unless it is known to be a read. A `;` inside quotes errs on the safe side. */
export const onlyQueries = (query: string): boolean =>
  query.split(";").every((statement) => /^\s*((select|show|explain)\b|$)/i.test(statement)) &&
  !writesInInfluxql(query);
