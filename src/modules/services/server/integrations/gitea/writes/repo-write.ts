// A write to one repository, and the reads that predicting it takes.

import { attempt } from "es-toolkit";
import type { JsonObject } from "../../../../../../shared/common.ts";
import { type Prediction, Refusal, type Write } from "../../../predicting/prediction.ts";
import { readRecord, valueIn } from "../../../predicting/targets.ts";

const PAGE_SIZE = 50;
const MAX_PAGES = 40;

export interface RepoCall {
  method: string;
  /** Such as `ops/lab`. */
  repo: string;
  /** The repository's path from the origin. */
  root: string;
  /** What follows it, decoded, such as `issues/3`. */
  rest: string;
  body: unknown;
  pending: string[];
}

export interface RepoWrite extends RepoCall {
  write: Write;
  /** The plan's earlier writes to this repository. */
  earlier: RepoCall[];
}

export type Predictor = (call: RepoWrite, ...captures: string[]) => Promise<Prediction | undefined>;

type Unsent = Write["earlier"][number];

/** Each write of a plan is looked at again for every write that follows it. */
const calls = new WeakMap<Unsent, RepoCall>();

export function callOf(unsent: Unsent): RepoCall | undefined {
  const known = calls.get(unsent);
  if (known) return known;
  const { request, path, body, pending = [] } = unsent;
  const [, root, repo, encoded = ""] =
    /^(\/api\/v1\/repos\/([^/]+\/[^/]+))(?:\/(.*?))?\/?$/s.exec(path) ?? [];
  const [, rest] = attempt(() => decodeURIComponent(encoded));
  if (!repo || rest === null) return undefined;
  const mount = request.url.pathname.slice(0, -path.length);
  const call = { method: request.method, repo, root: mount + root, rest, body, pending };
  calls.set(unsent, call);
  return call;
}

export function repoWriteOf(write: Write): RepoWrite | undefined {
  const call = callOf(write);
  if (!call) return undefined;
  const earlier = write.earlier
    .flatMap((each) => callOf(each) ?? [])
    .filter(({ repo }) => repo.toLowerCase() === call.repo.toLowerCase());
  return { ...call, write, earlier };
}

/** For the name of a file or a branch, whose slashes stay. */
export const inPath = (name: string): string => name.split("/").map(encodeURIComponent).join("/");

export const pathIn = ({ root }: Pick<RepoCall, "root">, rest: string): string =>
  rest ? `${root}/${rest}` : root;

export const urlIn = (call: RepoWrite, rest: string): URL =>
  new URL(call.write.request.url.origin + pathIn(call, rest));

/** Reads a record that must be there. `what` names it in a refusal. */
export const requireIn = async <T>(call: RepoWrite, rest: string, what: string): Promise<T & JsonObject> =>
  (await readRecord(call.write, urlIn(call, rest), what)).value as T & JsonObject;

/** Gives nothing for what does not exist, or what the token may not read. */
export const findIn = async <T>(call: RepoWrite, rest: string): Promise<T | undefined> =>
  valueIn(await call.write.read(urlIn(call, rest))) as T | undefined;

/** Every item of a list. The server may cap a page at any size, so only an empty page shows the end. */
export async function allOf<T>(
  what: string,
  readPage: (query: string) => Promise<T[] | undefined>,
): Promise<T[]> {
  const all: T[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const items = await readPage(`limit=${PAGE_SIZE}&page=${page}`);
    if (!items?.length) return all;
    all.push(...items);
  }
  throw new Refusal(`There are too many ${what} to check this write against.`);
}

/** The call's own request with another body, and if need be another method or URL. */
export const requestWith = (
  { write: { request } }: RepoWrite,
  body: unknown,
  { method = request.method, url = request.url } = {},
): Prediction["request"] => ({
  method,
  url,
  headers: { ...request.headers, "content-type": "application/json" },
  body: JSON.stringify(body),
});
