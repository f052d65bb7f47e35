import { probeDatabase } from "../../databases/probe.ts";
import { databaseSkill } from "../../databases/skill.ts";
import type { Integration } from "../../integration.ts";

const DIALECT = `- Write MySQL, not SQLite: \`NOW() - INTERVAL 7 DAY\`, \`DATE_FORMAT(t, '%Y-%m')\`, \`SUM(a = 'x')\`, \`JSON_VALUE(doc, '$.key')\`, \`CONCAT(a, b)\`.
- Quote a name with backticks. Text usually compares without regard to case. Only built-in functions may be called.
- A FLOAT column comes rounded to six digits. Select \`f + 0e0\` for all of them.`;

export const mysql: Integration = {
  probe: probeDatabase,
  skill: {
    description: "Query a MySQL or MariaDB service.",
    instructions: databaseSkill(DIALECT),
    tools: ["compare_results"],
  },
};
