// Measures a server of its own against the targets: npm run bench [-- NAME …]

import { cpus } from "node:os";
import { startServer } from "../test/support/server.ts";
import { benchBoards } from "./boards.ts";
import { benchCode } from "./code.ts";
import { benchDescriptions } from "./descriptions.ts";
import { benchTables } from "./tables.ts";

const BENCHES = {
  tables: benchTables,
  descriptions: benchDescriptions,
  code: benchCode,
  boards: benchBoards,
};

const wanted = process.argv.slice(2);
const server = await startServer();
try {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
  for (const [group, bench] of Object.entries(BENCHES)) {
    if (wanted.length > 0 && !wanted.includes(group)) continue;
    for (const { name, value, unit, target } of await bench(server)) {
      const figure = `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
      const verdict = Number.isFinite(target)
        ? `${value <= target ? "ok  " : "OVER"} (at most ${target})`
        : "";
      console.log(`${name.padEnd(56)}${figure.padStart(12)}  ${verdict}`);
      if (value > target) process.exitCode = 1;
    }
  }
} finally {
  await server.dispose();
}
