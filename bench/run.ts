// Measures servers of its own against the targets: npm run bench [-- GROUP …]

import { cpus, loadavg } from "node:os";
import { benchBoards, benchTimeSeries } from "./boards.ts";
import { benchChat } from "./chat.ts";
import { benchCode } from "./code.ts";
import { benchDescriptions } from "./descriptions.ts";
import type { Figure, Server } from "./figure.ts";
import { benchMemory, benchStart } from "./footprint.ts";
import { benchLongThread, benchThreadList, benchThreadSearch } from "./growth.ts";
import type { Target } from "./load.ts";
import { benchPlans } from "./plans.ts";
import { withModel, withSignalbox } from "./servers.ts";
import { benchStreams } from "./streams.ts";
import { benchTables } from "./tables.ts";

type Bench = (modelUrl: string) => Promise<Figure[]>;

const onFreshServer =
  (bench: (server: Server, tenant: Target, modelUrl: string) => Promise<Figure[]>): Bench =>
  (modelUrl) =>
    withSignalbox(modelUrl, (server, tenant) => bench(server, tenant, modelUrl));

const GROUPS: Record<string, Bench> = {
  chat: benchChat,
  "long-thread": onFreshServer(benchLongThread),
  streams: onFreshServer(benchStreams),
  "thread-list": onFreshServer(benchThreadList),
  "thread-search": onFreshServer(benchThreadSearch),
  memory: onFreshServer(benchMemory),
  start: onFreshServer(benchStart),
  tables: onFreshServer(benchTables),
  descriptions: onFreshServer(benchDescriptions),
  plans: onFreshServer(benchPlans),
  code: onFreshServer(benchCode),
  boards: onFreshServer(benchBoards),
  "time-series": onFreshServer(benchTimeSeries),
};

const shown = (value: number): string => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

function report({ name, value, unit, target = Infinity, floor = -Infinity }: Figure): void {
  const isMet = value <= target && value >= floor;
  const bound = Number.isFinite(target)
    ? `at most ${shown(target)}`
    : Number.isFinite(floor) && `at least ${floor}`;
  const verdict = bound ? `${isMet ? "ok    " : "MISSED"} (${bound})` : "";
  console.log(`${name.padEnd(56)}${shown(value).padStart(8)} ${unit.padEnd(4)}${verdict}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, load ${loadavg()[0]}`);
await withModel(async (modelUrl) => {
  for (const name of wanted) {
    const bench = GROUPS[name];
    if (!bench)
      throw new Error(`There is no group "${name}". The groups are: ${Object.keys(GROUPS).join(", ")}.`);
    console.log(`\n${name}`);
    (await bench(modelUrl)).forEach(report);
  }
});
