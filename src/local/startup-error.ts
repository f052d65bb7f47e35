/** A reason not to start that the user can act on. It is printed as one line, with no stack. */
export class StartupError extends Error {}

export function reasonOf(error: unknown): string {
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return (cause instanceof Error ? cause.message : String(cause)).replace(/\s+/g, " ").trim();
}
