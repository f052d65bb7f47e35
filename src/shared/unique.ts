/** Stops the program from starting when two modules register the same name, since one would hide the other. */
export function requireUnique(kind: string, names: string[]): void {
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated !== undefined) throw new Error(`The ${kind} "${repeated}" is registered twice.`);
}
