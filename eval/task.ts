import type { JsonObject } from "../src/shared/common.ts";
import type { Team } from "./team.ts";

export interface Outcome {
  /** The last thing that the agent said. */
  answer: string;
  /** How many times it asked for approval. */
  approvalsAsked: number;
}

/** Each thing that must hold, by its description. */
export type Grade = Record<string, boolean>;

/** Thrown by `setUp` if the task's program cannot be had. */
export class LeftOut extends Error {}

export interface Task {
  name: string;
  /** Routed by keywords, as a new thread is, unless it is given. */
  agent?: string;
  setUp?(team: Team, netboxUrl: string): Promise<unknown>;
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

export const succeeded = (calls: JsonObject[]): boolean => calls.some(({ status }) => status === "success");
