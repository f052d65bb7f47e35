// Between what a caller writes and what Gitea takes.

import { isPlainObject, omit } from "es-toolkit";
import type { Draft } from "../../../integration.ts";
import type { Prediction } from "../../../predicting/prediction.ts";
import { bodyIfValid } from "../writes/body.ts";
import { inPath, type RepoWrite, requestWith, urlIn } from "../writes/repo-write.ts";
import { fromBase64 } from "./blobs.ts";
import { Details, type Operation, pathOfFile, type Versions } from "./commit.ts";

export const isFileWrite = (method: string, path: string): boolean =>
  !["GET", "HEAD"].includes(method) && /^(\/api\/v1)?\/repos\/[^/]+\/[^/]+\/contents(\/|$)/.test(path);

function asText(body: unknown): unknown {
  if (!isPlainObject(body)) return body;
  if (Array.isArray(body.files)) return { ...body, files: body.files.map(asText) };
  const text =
    typeof body.content === "string" && !("text" in body) ? fromBase64(body.content)?.text : undefined;
  return text === undefined ? body : { ...omit(body, ["content"]), text };
}

/** Base64 becomes text, so that a change's record can be read and its secrets are found. */
export const withTextBody = (draft: Draft): Draft =>
  isFileWrite(draft.method, draft.path) ? { ...draft, body: asText(draft.body) } : draft;

/** Each `sha` is a precondition: Gitea refuses the commit if the file is another by then. */
export function commitRequest(
  call: RepoWrite,
  operations: Operation[],
  before: Versions,
  after: Versions,
): Prediction["request"] {
  const files = operations.map(({ operation, path, from_path }) => {
    const old = before.get(from_path ?? path);
    return {
      operation: operation === "delete" ? operation : old ? "update" : "create",
      path,
      from_path,
      sha: old?.sha,
      content: after.get(path)?.bytes.toBase64(),
    };
  });
  const details = bodyIfValid(call, Details);
  const [file] = files;
  if (!pathOfFile(call) || !file) return requestWith(call, { ...details, files });
  return requestWith(
    call,
    { ...details, ...omit(file, ["operation", "path"]) },
    {
      method: call.method === "PATCH" ? "PUT" : call.method,
      url: urlIn(call, `contents/${inPath(file.path)}`),
    },
  );
}
