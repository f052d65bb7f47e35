import { type PackageFiles, SKILL_FILE } from "../../../shared/package-files.ts";
import { MANIFEST_FILE, PROMPT_FILE } from "./package-layout.ts";

export function starterFiles(kind: "agent" | "skill", name: string): PackageFiles {
  const quoted = /^[a-z]/.test(name) && !/^(true|false|null)$/.test(name) ? name : `"${name}"`;
  if (kind === "skill") {
    return {
      [SKILL_FILE]: `---
name: ${quoted}
description: Summarise a table. Use it when asked what a table holds.
version: 0.1.0
tools: [list_tables, execute_sql]
agents: [core]
---

1. Find the table with \`list_tables\`.
2. Count its rows, and read five of them.
3. Say in three sentences what it holds.
`,
    };
  }
  return {
    [MANIFEST_FILE]: `id: ${quoted}
name: ${quoted}
# Core reads this line to decide which tasks to hand over.
description: Answers questions from the team's tables.
version: 0.1.0
tools: [list_tables, execute_sql]
skills: []
sub_agents: []
# With Auto, a first question that has one of these words comes to this agent.
route_keywords: []
`,
    [PROMPT_FILE]: `You answer questions from the team's tables.

Call \`list_tables\` first, and let SQL do the counting. Read the glossary when a term is unclear.
`,
    "references/glossary.md": "# Glossary\n\n- **Site**: one building or data centre.\n",
  };
}
