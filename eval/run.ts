// Gives the configured model a set of tasks, each in a fresh tenant: npm run eval [-- TASK …]

import { pickBy, sumBy } from "es-toolkit";
import { startServer } from "../scripts/harness/server.ts";
import { readSettings } from "../src/local/settings.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { databaseTask } from "./database-task.ts";
import { generalTasks } from "./general-tasks.ts";
import { kubernetesTask } from "./kubernetes-task.ts";
import { startNetbox } from "./netbox.ts";
import { networkTasks } from "./network-tasks.ts";
import { planTasks } from "./plan-tasks.ts";
import { prometheusTask } from "./prometheus-task.ts";
import { LeftOut } from "./task.ts";
import { newTeam, type Team } from "./team.ts";

const TASKS = [...generalTasks, ...networkTasks, prometheusTask, kubernetesTask, databaseTask, ...planTasks];

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const line = (name: string, verdict: string, steps: number | string, tokens: number | string): string =>
  name.padEnd(22) + verdict.padEnd(8) + String(steps).padStart(6) + tokens.toLocaleString("en").padStart(10);

// Only the model's settings, so that a configured database is never touched.
const env = pickBy(readSettings(), (_value, name) => name.startsWith("SIGNALBOX_MODEL"));
if (!env.SIGNALBOX_MODEL_URL && !env.SIGNALBOX_MODEL_KEY)
  refuse("Set SIGNALBOX_MODEL_KEY, or SIGNALBOX_MODEL_URL and SIGNALBOX_MODEL, as for npm start.");
const names = process.argv.slice(2);
const unknown = names.find((name) => !TASKS.some((task) => task.name === name));
if (unknown)
  refuse(`There is no task "${unknown}". The tasks are: ${TASKS.map(({ name }) => name).join(", ")}.`);

const [server, netboxUrl] = await Promise.all([startServer({ env }), startNetbox()]);
let team: Team | undefined;
const cleanUp = (): Promise<unknown> => Promise.all(team?.cleanups.splice(0).map((stop) => stop()) ?? []);
process.once("SIGINT", () => Promise.all([cleanUp(), server.dispose()]).then(() => process.exit(130)));
const attempts: Attempt[] = [];
try {
  console.log(line("TASK", "RESULT", "STEPS", "TOKENS"));
  for (const task of TASKS.filter(({ name }) => names.length === 0 || names.includes(name))) {
    await cleanUp();
    team = await newTeam(server);
    try {
      await task.setUp?.(team, netboxUrl);
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      console.log(`${task.name.padEnd(22)}left out. ${error.message}`);
      continue;
    }
    const result = await attempt(team, task);
    attempts.push(result);
    console.log(line(task.name, result.missed.length === 0 ? "pass" : "FAIL", result.steps, result.tokens));
    for (const claim of result.missed) console.log(`  Not so: ${claim}`);
  }
} finally {
  await cleanUp();
  await server.dispose();
}
const passes = attempts.filter(({ missed }) => missed.length === 0).length;
const sum = (field: "steps" | "tokens"): number => sumBy(attempts, (each) => each[field]);
console.log(line("All", `${passes}/${attempts.length}`, sum("steps"), sum("tokens")));
if (passes < attempts.length) process.exitCode = 1;
