// Writes a migration for each database whose schema has changed: npm run migrations -- <name>
import { execFileSync } from "node:child_process";

const DATABASES = [
  { folder: "postgres", dialect: "postgresql", schema: "src/**/*postgres-schema.ts" },
  { folder: "tenant", dialect: "sqlite", schema: "src/core/tenants/object-schema.ts" },
  { folder: "thread", dialect: "sqlite", schema: "src/core/threads/object-schema.ts" },
  { folder: "scheduler", dialect: "sqlite", schema: "src/modules/automation/server/object-schema.ts" },
];

const [name] = process.argv.slice(2);
if (!name) throw new Error("Name the change: npm run migrations -- add-boards");

for (const { folder, dialect, schema } of DATABASES) {
  const options = [
    `--dialect=${dialect}`,
    `--schema=${schema}`,
    `--out=migrations/${folder}`,
    `--name=${name}`,
  ];
  execFileSync("drizzle-kit", ["generate", ...options], { stdio: "inherit" });
}
