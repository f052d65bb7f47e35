import { sumBy } from "es-toolkit";
import type { Attempt } from "./attempt.ts";
import { isAuto, isChinese, type Task } from "./task.ts";

const NAME_WIDTH = 24;

const GROUPS: Record<string, (task: Task) => boolean> = {
  All: () => true,
  Auto: isAuto,
  "Named agent": (task) => !isAuto(task),
  Chinese: isChinese,
};

const line = (name: string, result: string, calls: number | string, tokens: number | string): string =>
  name.padEnd(NAME_WIDTH) +
  result.padEnd(8) +
  String(calls).padStart(11) +
  tokens.toLocaleString("en").padStart(12);

export const passed = ({ missed }: Attempt): boolean => missed.length === 0;

export const HEADING = line("TASK", "RESULT", "MODEL CALLS", "TOKENS");

export const resultOf = (attempt: Attempt): string =>
  [
    line(attempt.task.name, passed(attempt) ? "pass" : "FAIL", attempt.modelCalls, attempt.tokens),
    ...attempt.missed.map((claim) => `  Not so: ${claim}`),
  ].join("\n");

export const leftOut = ({ name }: Task, reason: string): string =>
  `${name.padEnd(NAME_WIDTH)}left out. ${reason}`;

export const totalsOf = (attempts: Attempt[]): string =>
  Object.entries(GROUPS)
    .map(([name, includes]) => {
      const group = attempts.filter(({ task }) => includes(task));
      const sum = (field: "modelCalls" | "tokens"): number => sumBy(group, (each) => each[field]);
      return line(name, `${group.filter(passed).length}/${group.length}`, sum("modelCalls"), sum("tokens"));
    })
    .join("\n");

export function listOf(tasks: Task[]): string {
  const row = (name: string, agent: string, language: string, program: string): string =>
    (name.padEnd(NAME_WIDTH) + agent.padEnd(8) + language.padEnd(10) + program).trimEnd();
  return [
    row("TASK", "AGENT", "LANGUAGE", "PROGRAM"),
    ...tasks.map((task) =>
      row(task.name, task.agent ?? "Auto", isChinese(task) ? "Chinese" : "English", task.program ?? ""),
    ),
    "",
    Object.entries(GROUPS)
      .map(([name, includes]) => `${name}: ${tasks.filter(includes).length}`)
      .join(". "),
  ].join("\n");
}
