import { probeDatabase } from "../../databases/probe.ts";
import { databaseSkill } from "../../databases/skill.ts";
import type { Integration } from "../../integration.ts";

const DIALECT = `- Write PostgreSQL, not SQLite: \`now() - interval '7 days'\`, \`date_trunc('month', t)\`, \`count(*) FILTER (WHERE …)\`, \`doc->>'key'\`, \`ILIKE\`.
- Dividing integers drops the fraction, so cast one to \`numeric\`. A name with capitals needs double quotes.`;

export const postgres: Integration = {
  probe: probeDatabase,
  skill: {
    description: "Query a PostgreSQL service.",
    instructions: databaseSkill(DIALECT),
    tools: ["compare_results"],
  },
};
