// Starts the real programs with the tests' helpers, and registers them as a team's services.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../scripts/harness/server.ts";
import type { JsonObject } from "../src/shared/common.ts";
import { type Grade, LeftOut, type Outcome, type Task } from "./task.ts";
import type { Team } from "./team.ts";

interface Running {
  dispose(): unknown;
}

export interface Program<P extends Running> {
  name: string;
  start(): Promise<P>;
  /** What `POST /services` is sent. The team may write to it if `readonly` is false. */
  service(running: P): { name: string; url: string; readonly?: boolean; auth?: JsonObject };
  /** One that is slow to start is kept for its other tasks, which must not depend on each other's changes. */
  isShared?: boolean;
}

interface ProgramTask<P> extends Omit<Task, "program" | "setUp" | "grade"> {
  setUp?(team: Team, running: P): Promise<unknown>;
  grade(team: Team, outcome: Outcome, running: P): Promise<Grade>;
}

const helperUrl = (path: string): string => pathToFileURL(join(ROOT, "test", `${path}.ts`)).href;

/** The tests' helpers have no types, so they are loaded by a name that the compiler does not follow. */
// biome-ignore lint/suspicious/noExplicitAny: the caller says what it expects of the helper.
export const testHelper = (path: string): Promise<any> => import(helperUrl(path));

const shared = new Map<string, Promise<Running>>();

export const stopSharedPrograms = (): Promise<unknown> =>
  Promise.allSettled(shared.values().map(async (running) => (await running).dispose()));

async function start<P extends Running>(program: Program<P>, team: Team): Promise<P> {
  const starting = (shared.get(program.name) as Promise<P> | undefined) ?? program.start();
  if (program.isShared) shared.set(program.name, starting);
  const running = await starting.catch((error: Error) => {
    throw new LeftOut(`It needs ${program.name}. ${error.message}`);
  });
  if (!program.isShared) team.cleanups.push(() => running.dispose());
  return running;
}

/** A task whose team has the program as a service, and whose set-up and grader can reach it directly. */
export function taskOn<P extends Running>(program: Program<P>, task: ProgramTask<P>): Task {
  let running: P;
  return {
    ...task,
    program: program.name,
    async setUp(team) {
      running = await start(program, team);
      const body = program.service(running);
      if (body.readonly === false) await team.allowWrites();
      await team.client.request("POST", "/services", { body });
      await task.setUp?.(team, running);
    },
    grade: (team, outcome) => task.grade(team, outcome, running),
  };
}
