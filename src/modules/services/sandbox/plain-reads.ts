import { sortBy, uniq } from "es-toolkit";
import { type Description, fullPath, type Operation, parametersOf } from "./model.ts";
import { findMatches } from "./routes.ts";

const MAX_READS = 3;

const ASKS_WHO = /\/(me|user|whoami|self|profile|account)\/?$/i;
const USUALLY_OPEN = /health|ping|version|status|ready|live|metrics|schema|openapi|swagger|docs/i;
/** Some APIs act on a GET. */
const MAY_ACT =
  /log-?(in|out|off)|sign-?(in|out)|auth|token|start|stop|re(set|boot|load)|shutdown|delete|remove|clear|flush|purge|run|trigger|send|export|download|backup|stream|watch/i;

/** The whole paths of a few GETs that need no argument, the likeliest to need credentials first. */
export function plainReads(description: Description, basePath: string): string[] {
  const isPlain = (operation: Operation): boolean =>
    operation.method === "GET" &&
    !operation.path.includes("{") &&
    !MAY_ACT.test(operation.path) &&
    (["query", "header"] as const).every((place) =>
      parametersOf(description, operation, place).every(({ required }) => !required),
    );
  const best = sortBy(description.operations.filter(isPlain), [
    ({ path }) => Number(!ASKS_WHO.test(path)) + Number(USUALLY_OPEN.test(path)),
    ({ path }) => path.length,
  ]).slice(0, MAX_READS);
  return uniq(
    best.flatMap((operation) => findMatches(description, basePath, fullPath(operation))[0]?.path ?? []),
  );
}
