// The writes to `contents`, as one form: a commit with an operation for each file.

import { z } from "zod";
import { Refusal } from "../../../predicting/prediction.ts";
import { bodyIfValid, bodyOf } from "../writes/body.ts";
import type { RepoCall, RepoWrite } from "../writes/repo-write.ts";
import { fromBase64, fromText, type Version } from "./blobs.ts";
import { Edit, edited, Text } from "./edits.ts";

const LFS_POINTER = "version https://git-lfs.github.com/spec/";

const Path = z
  .string()
  .refine(
    (path) => path.isWellFormed() && path.split("/").every((part) => !/^(\.{0,2}|\.git)$/i.test(part)),
    "must be a path such as configs/r1.cfg",
  );

const Change = z
  .object({ edits: z.array(Edit).min(1), text: Text, content: z.string(), sha: z.string(), from_path: Path })
  .partial();

const Person = z.strictObject({ name: z.string(), email: z.string() }).partial();

export const Details = z
  .object({
    message: z.string(),
    branch: z.string(),
    new_branch: z.string().max(100),
    author: Person,
    committer: Person,
    dates: z.strictObject({ author: z.string(), committer: z.string() }).partial(),
    signoff: z.boolean(),
  })
  .partial();

const Operation = z.strictObject({
  ...Change.shape,
  operation: z.enum(["create", "update", "upload", "rename", "delete"]),
  path: Path,
});
export type Operation = z.infer<typeof Operation>;

const OneFile = Details.extend(Change.shape);
const Several = Details.extend({ files: z.array(Operation).min(1).max(100) });

const OPERATIONS: Record<string, Operation["operation"]> = { POST: "create", DELETE: "delete" };

export const pathOfFile = ({ rest }: RepoCall): string => rest.slice("contents/".length);

const onlyOperation = (call: RepoCall, body: z.infer<typeof OneFile>): Operation => ({
  ...Change.parse(body),
  operation: OPERATIONS[call.method] ?? "update",
  path: pathOfFile(call),
});

export const pathsOf = ({ path, from_path = path }: Operation): string[] => [...new Set([path, from_path])];

export function operationsOf(call: RepoWrite): Operation[] {
  const instead = {
    ref: 'Name the branch in "branch".',
    find: 'Send "edits": [{"find": "…", "replace": "…"}].',
  };
  if (pathOfFile(call) && !Path.safeParse(pathOfFile(call)).success)
    throw new Refusal(`"${pathOfFile(call)}" is not a path in a repository.`);
  const operations = pathOfFile(call)
    ? [onlyOperation(call, bodyOf(call, OneFile, instead))]
    : bodyOf(call, Several, instead).files;
  const twice = operations.flatMap(pathsOf).find((path, index, all) => all.indexOf(path) < index);
  if (twice) throw new Refusal(`${twice} is named twice. Put all of its edits in one operation.`);
  return operations;
}

const parsed = new WeakMap<RepoCall, Operation[]>();

/** For an earlier write of a plan. */
export function plannedOperations(call: RepoCall): Operation[] {
  const known = parsed.get(call);
  if (known) return known;
  const operations = pathOfFile(call)
    ? [onlyOperation(call, bodyIfValid(call, OneFile) ?? {})]
    : (bodyIfValid(call, Several)?.files ?? []);
  parsed.set(call, operations);
  return operations;
}

function newVersion({ operation, path, edits, text, content }: Operation, old: Version | undefined): Version {
  const given = [edits, text, content].filter((each) => each !== undefined).length;
  if (given === 0 && old && operation === "rename") return { ...old, sha: undefined };
  if (given !== 1 || (edits && !old))
    throw new Refusal(
      old
        ? `For ${path}, give either "edits": [{"find": "…", "replace": "…"}] or the whole "text".`
        : `For the new file ${path}, give its "text" alone.`,
    );
  if (text !== undefined) return fromText(text);
  if (!edits) {
    const version = fromBase64(content ?? "");
    if (!version) throw new Refusal(`The "content" of ${path} is not base64. Send it as "text".`);
    return version;
  }
  if (old?.text === undefined || old.text.startsWith(LFS_POINTER))
    throw new Refusal(`${path} is binary, in LFS or not UTF-8, so it cannot be edited as text.`);
  return fromText(edited(path, old.text, edits));
}

export type Versions = Map<string, Version | undefined>;

/** What an operation leaves at each of its paths. */
export function versionsAfter(each: Operation, present: Versions): Versions {
  const { operation, path, from_path = path, sha } = each;
  const old = present.get(from_path);
  if (from_path !== path && ["create", "delete"].includes(operation))
    throw new Refusal(`Gitea would ignore from_path for ${path}.`);
  if (present.get(path) && (operation === "create" || from_path !== path))
    throw new Refusal(`${path} exists already. To change it, PATCH it with "edits".`);
  if (!old && (from_path !== path || !["create", "upload"].includes(operation)))
    throw new Refusal(`${from_path} does not exist on that branch. To make it, POST it with "text".`);
  if (sha && old?.sha && sha !== old.sha)
    throw new Refusal(`${from_path} has changed since it had that sha. Read it again.`);
  if (operation === "delete") return new Map([[path, undefined]]);
  return new Map([
    [from_path, undefined],
    [path, newVersion(each, old)],
  ]);
}
