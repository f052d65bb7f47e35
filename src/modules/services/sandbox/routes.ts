// Finds the operations for a path, however much of its base the caller wrote.
import { escapeRegExp, maxBy, range, sortBy, sumBy, uniq, uniqBy } from "es-toolkit";
import type { Description, Operation } from "./model.ts";
import { decoded } from "./raw.ts";
import { derived } from "./stored.ts";
import { likeness } from "./words.ts";

/** OpenAPI cannot say that a parameter may contain slashes, so that is guessed from its name. */
const HOLDS_SLASHES = /^\{(\+.*|.*[*+]|.*(path|file|filename|ref|branch|tag|archive|basehead))\}$/i;
const VARIABLE = /\{([^{}]*)\}/g;

interface Route {
  segments: string[];
  hasSlash: boolean;
  operations: Operation[];
}

export interface Match {
  /** The whole path to send to. */
  path: string;
  operations: Operation[];
  values: Map<string, string>;
  /** Its last parameter took several segments. */
  spans: boolean;
}

export const segmentsOf = (path: string): string[] => path.split("/").filter(Boolean);

const isTemplate = (segment: string): boolean => segment.includes("{");

const startsWith = (path: string[], start: string[]): boolean =>
  start.every((segment, at) => path[at] === segment);

const tableOf = derived(({ operations }) => {
  const byPath = new Map<string, Route>();
  for (const operation of operations) {
    for (const base of operation.bases) {
      const path = `${base}${operation.path}`;
      const route = byPath.get(path) ?? {
        segments: segmentsOf(path),
        hasSlash: path.endsWith("/"),
        operations: [],
      };
      route.operations.push(operation);
      byPath.set(path, route);
    }
  }
  const routes = [...byPath.values()];
  // NetBox has no base, but all its paths start with /api, and callers leave that out.
  const shared = routes.every(({ segments }) => segments[0] === "api") ? ["/api"] : [];
  const bases = uniq([...operations.flatMap((operation) => operation.bases), ...shared]);
  return { routes, bases: bases.slice(0, 20).map(segmentsOf) };
});

/** How many segments end the registered path and also start the described one. */
function overlap(registered: string[], described: string[]): number {
  return (
    registered.length -
    range(registered.length + 1).findIndex((at) => startsWith(described, registered.slice(at)))
  );
}

function wholePath(registered: string[], described: string[], hasSlash: boolean): string {
  const segments = [...registered, ...described.slice(overlap(registered, described))];
  return `/${segments.join("/")}${hasSlash && segments.length > 0 ? "/" : ""}`;
}

/** The described paths, base included, that the caller's path could mean. The likeliest come first. */
function readings(description: Description, registered: string[], written: string[]): string[][] {
  const bases = tableOf(description).bases.toSorted(
    (a, b) => overlap(registered, b) - overlap(registered, a),
  );
  const starts = [
    [],
    ...bases,
    ...registered.map((_, at) => registered.slice(at)),
    ...bases.flatMap((base) => base.map((_, at) => base.slice(0, at))),
  ];
  const rests = startsWith(written, registered) ? [written.slice(registered.length), written] : [written];
  const all = rests.flatMap((rest) => starts.map((start) => [...start, ...rest]));
  return uniqBy(all, (reading) => reading.join("/"));
}

function matchSegment(template: string, segment: string, values: Map<string, string>): boolean {
  if (!isTemplate(template)) return template === segment || decoded(template) === decoded(segment);
  const parts = template.split(VARIABLE);
  const names = parts.filter((_, at) => at % 2 === 1);
  // The match below takes up to (segment length ^ number of variables) steps, so give up if that is too many.
  if (decoded(segment).length ** names.length > 1e8) return false;
  const pattern = parts.map((part, at) => (at % 2 === 1 ? "(.+)" : escapeRegExp(part))).join("");
  const found = new RegExp(`^${pattern}$`, "s").exec(decoded(segment));
  for (const [at, name] of names.entries()) values.set(name, found?.[at + 1] ?? "");
  return found !== null;
}

function matchRoute({ segments }: Route, reading: string[]): Map<string, string> | undefined {
  const last = segments.length - 1;
  if (reading.length < segments.length) return undefined;
  if (reading.length > segments.length && !HOLDS_SLASHES.test(segments[last] ?? "")) return undefined;
  const values = new Map<string, string>();
  const at = (place: number): string =>
    place === last ? reading.slice(last).join("/") : (reading[place] ?? "");
  return segments.every((template, place) => matchSegment(template, at(place), values)) ? values : undefined;
}

/** 0 for a literal, 1 for such as `{name}.diff`, 2 for a bare variable. */
const looseness = (segment: string): number =>
  /^\{[^{}]*\}$/.test(segment) ? 2 : Number(isTemplate(segment));

/** Every route that fits, the most literal first. */
export function findMatches(description: Description, basePath: string, path: string): Match[] {
  const registered = segmentsOf(basePath);
  const found = readings(description, registered, segmentsOf(path)).flatMap((reading) =>
    tableOf(description).routes.flatMap((route) => {
      const values = matchRoute(route, reading);
      return values ? [{ route, reading, values, spans: reading.length > route.segments.length }] : [];
    }),
  );
  return sortBy(found, [
    ({ spans }) => Number(spans),
    ({ route }) => sumBy(route.segments, looseness),
    ({ route }) => route.segments.map(looseness).join("").replace(/^0+/, "").length,
    ({ route }) => Number(route.hasSlash !== path.endsWith("/")),
  ]).map(({ route, reading, values, spans }) => ({
    path: wholePath(registered, reading, route.hasSlash),
    operations: route.operations,
    values,
    spans,
  }));
}

/** For a path that is not described: where it would be, and the operations that look most like it. */
export function guess(
  description: Description,
  basePath: string,
  method: string,
  path: string,
): { path: string; closest: Operation[] } {
  const { routes } = tableOf(description);
  const registered = segmentsOf(basePath);
  const sharedStart = (reading: string[], { segments }: Route): number => {
    const differs = segments.findIndex((segment, at) => segment !== reading[at]);
    return differs < 0 ? segments.length : differs;
  };
  const fit = (reading: string[]): number =>
    routes.reduce((best, route) => Math.max(best, sharedStart(reading, route)), 0) - reading.length / 1000;
  const reading = maxBy(readings(description, registered, segmentsOf(path)), fit) ?? [];
  const scored = routes.flatMap(({ segments, operations }) => {
    const alike = sumBy(segments, (segment, at) => {
      const written = reading[at];
      if (written === undefined) return 0;
      return isTemplate(segment) ? 0.6 : likeness(segment, written);
    });
    const ending = likeness(segments.findLast((segment) => !isTemplate(segment)) ?? "", reading.at(-1) ?? "");
    const score = alike / Math.max(segments.length, reading.length, 1) + ending / 3;
    return operations.map((operation) => ({
      operation,
      distance: -score - (operation.method === method ? 0.15 : 0),
    }));
  });
  return {
    path: wholePath(registered, reading, path.endsWith("/") || routes.every(({ hasSlash }) => hasSlash)),
    closest: uniq(sortBy(scored, ["distance"]).map(({ operation }) => operation)).slice(0, 3),
  };
}
