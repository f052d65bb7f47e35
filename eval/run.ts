// Gives the configured model a set of tasks, each in a fresh tenant.

import { Command } from "commander";
import { pickBy } from "es-toolkit";
import { type Server, startServer } from "../scripts/harness/server.ts";
import { readSettings } from "../src/local/settings.ts";
import { type Attempt, attempt, TIME_LIMIT_SECONDS } from "./attempt.ts";
import { stopSharedPrograms } from "./programs.ts";
import { HEADING, leftOut, listOf, passed, resultOf, totalsOf } from "./report.ts";
import { LeftOut, type Task } from "./task.ts";
import { TASKS } from "./tasks/index.ts";
import { newTeam, type Team } from "./team.ts";

const MAX_TIME_LIMIT_SECONDS = 86_400;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const command = new Command("npm run eval --")
  .argument("[task...]", "the tasks to run (default: all)")
  .option("--list", "list the tasks, which needs no model")
  .option("--time-limit <seconds>", "cancel and fail a task that takes longer", Number, TIME_LIMIT_SECONDS)
  .parse();
const names = command.args;
const { list, timeLimit } = command.opts<{ list?: true; timeLimit: number }>();
if (!(timeLimit > 0 && timeLimit <= MAX_TIME_LIMIT_SECONDS))
  refuse(`--time-limit takes a number of seconds, above 0 and up to ${MAX_TIME_LIMIT_SECONDS}.`);
const unknown = names.find((name) => !TASKS.some((task) => task.name === name));
if (unknown) refuse(`There is no task "${unknown}". To see the tasks, run: npm run eval -- --list`);
const tasks = TASKS.filter(({ name }) => names.length === 0 || names.includes(name));
if (list) {
  console.log(listOf(tasks));
  process.exit(0);
}

// Only the model's settings, so that a configured database is never touched.
const env = pickBy(readSettings(), (_value, name) => name.startsWith("SIGNALBOX_MODEL"));
if (!env.SIGNALBOX_MODEL_URL && !env.SIGNALBOX_MODEL_KEY)
  refuse("Set SIGNALBOX_MODEL_KEY, or SIGNALBOX_MODEL_URL and SIGNALBOX_MODEL, as for npm start.");

/** The window is a setting of the server, so there is one server for each that a task asks for. */
const servers = new Map<number | undefined, Server>();

async function serverFor({ contextTokens }: Task): Promise<Server> {
  const window = contextTokens && {
    SIGNALBOX_MODEL_CONTEXT: String(Math.min(contextTokens, Number(env.SIGNALBOX_MODEL_CONTEXT) || Infinity)),
  };
  const server = servers.get(contextTokens) ?? (await startServer({ env: { ...env, ...window } }));
  servers.set(contextTokens, server);
  return server;
}

let team: Team | undefined;
const endTask = (): Promise<unknown> => Promise.all(team?.cleanups.splice(0).map((stop) => stop()) ?? []);
const endAll = (): Promise<unknown> =>
  Promise.all([endTask(), stopSharedPrograms(), ...servers.values().map((server) => server.dispose())]);
for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => endAll().then(() => process.exit(130)));

const attempts: Attempt[] = [];
try {
  console.log(HEADING);
  for (const task of tasks) {
    await endTask();
    team = await newTeam(await serverFor(task));
    try {
      await task.setUp?.(team);
    } catch (error) {
      if (!(error instanceof LeftOut)) throw error;
      console.log(leftOut(task, error.message));
      continue;
    }
    const result = await attempt(team, task, timeLimit);
    attempts.push(result);
    console.log(resultOf(result));
  }
} finally {
  await endAll();
}
console.log(`\n${totalsOf(attempts)}`);
if (attempts.length < tasks.length)
  console.log(`Left out, and in no total: ${tasks.length - attempts.length}`);
if (attempts.length === 0 || !attempts.every(passed)) process.exitCode = 1;
