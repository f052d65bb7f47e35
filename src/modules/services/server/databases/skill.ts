/** `particulars` are the lines about one dialect. */
export const databaseSkill = (particulars: string): string =>
  `- Find tables, columns and keys with \`search_api_reference\`. An empty query gives every table, with its columns if they fit. Never guess a name.
- Run one query with \`execute_sql\`, giving \`service\`. Nothing can be changed, and the team's imported tables are not in this database.
- Let the database count, join and group. Select only the columns that you need, and look at a column's values before you filter on them.
- \`cut: true\` means that the query reached a limit and rows are missing. Narrow it, and never total a cut result.
- A number with too many digits for JSON comes as text, and is exact. Round in SQL to get a number.
- To join with other data, give the \`result_id\` to a second query in \`inputs\`, or both to \`compare_results\`.
${particulars}`;
