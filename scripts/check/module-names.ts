/** The names of the tools that a source file defines. */
export const toolsIn = (source: string): string[] =>
  source
    .matchAll(/defineTool(?:<\w+>)?\(\{\s+name: "(\w+)"/g)
    .map(([, name]) => String(name))
    .toArray();

/** These agents' ids are also a role, a kind of record or a field, so they count only after the word "agent". */
const ORDINARY_WORDS = ["admin", "audit", "config", "services"];

/** The modules' tools and agents that a source file names. */
export function moduleNamesIn(source: string, tools: string[], agents: string[]): string[] {
  const patternOf = (name: string): RegExp =>
    ORDINARY_WORDS.includes(name)
      ? new RegExp(`(agent|assistant|graph)(_?id)?[ :=]+"${name}"`, "i")
      : new RegExp(`\\b${name}\\b`);
  return [...tools, ...agents].filter((name) => patternOf(name).test(source));
}
