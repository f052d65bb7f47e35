import type { Team, Turn } from "./team.ts";

export interface Outcome {
  /** The last thing that the agent said. */
  answer: string;
  /** How many times it asked for approval. */
  approvalsAsked: number;
  /** Whether the start of the thread had been folded into a summary by the end. */
  wasSummarised: boolean;
}

/** Each thing that must hold, by its description. */
export type Grade = Record<string, boolean>;

/** Thrown by `setUp` if the task's program cannot be had. */
export class LeftOut extends Error {}

export interface Task {
  name: string;
  /** The task is asked through Auto unless this is given. */
  agent?: string;
  /** The outside program that `setUp` starts. */
  program?: string;
  /** A smaller context window than the model's own, which a short history can outgrow. */
  contextTokens?: number;
  setUp?(team: Team): Promise<unknown>;
  /** Earlier turns of the thread, which are stored with no model call. */
  history?: Turn[];
  attachment?: { name: string; text: string };
  messages: string[];
  /** Whether the user approves what the agent asks to do. Otherwise it is left waiting. */
  approves?: boolean;
  grade(team: Team, outcome: Outcome): Promise<Grade>;
}

/** Whether the names and numbers are all there, in any wording and language. */
export function hasFacts(text: string, facts: unknown[]): boolean {
  const plain = text.toLowerCase().replace(/(?<=\d),(?=\d{3})|\\/g, "");
  const has = (fact: unknown): boolean =>
    new RegExp(`(?<![a-z0-9])${RegExp.escape(String(fact).toLowerCase())}(?![a-z0-9])`).test(plain);
  return facts.length > 0 && facts.every(has);
}

/** Whether each row's facts are together on some line of a CSV, whose commas are no part of a number. */
export function hasRows(csv: string, rows: unknown[][]): boolean {
  const lines = csv.replaceAll(",", " ").split("\n");
  return rows.length > 0 && rows.every((row) => lines.some((line) => hasFacts(line, row)));
}

export const isAuto = ({ agent }: Task): boolean => agent === undefined;

export const isChinese = ({ messages }: Task): boolean =>
  messages.every((text) => /\p{Script=Han}/u.test(text));
