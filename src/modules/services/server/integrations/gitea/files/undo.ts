import { holdsPlaceholder } from "../../../../../../shared/secrets/index.ts";
import { jsonBytes } from "../../../../../../shared/text.ts";
import { SERVICE_LIMITS } from "../../../../contract/limits.ts";
import type { Inverse, Prediction } from "../../../predicting/prediction.ts";
import { inPath, pathIn, type RepoCall } from "../writes/repo-write.ts";
import type { Versions } from "./commit.ts";

const METHODS = { create: "POST", update: "PUT", delete: "DELETE" } as const;

/** A commit that puts back the earlier text. `only` is the path of a write to one file. */
export function revertOf(
  call: RepoCall,
  branch: string,
  before: Versions,
  after: Versions,
  only: string | undefined,
): Pick<Prediction, "canUndo" | "undoNote" | "invert"> {
  const never = (undoNote: string) => ({ canUndo: false, undoNote });
  const changed = [...before].filter(
    ([path, old]) => old?.text === undefined || old.text !== after.get(path)?.text,
  );
  const binary = changed.find(([, old]) => old && old.text === undefined);
  if (binary)
    return never(`${binary[0]} is not text. Its present version stays in the repository's history.`);
  const files = changed.map(([path, old]) => ({
    operation: (old ? (after.get(path) ? "update" : "create") : "delete") as keyof typeof METHODS,
    path,
    text: old?.text,
  }));
  const details = {
    branch,
    message: `Undo the change to ${only ?? files.map(({ path }) => path).join(", ")}`,
  };
  const [first] = files;
  const inverse: Inverse =
    only && first
      ? {
          method: METHODS[first.operation],
          path: pathIn(call, `contents/${inPath(only)}`),
          body: { ...details, text: first.text },
        }
      : { method: "POST", path: pathIn(call, "contents"), body: { ...details, files } };
  if (jsonBytes(inverse.body) > SERVICE_LIMITS.writeBodyBytes)
    return never("The present text is too long for one write. It stays in the repository's history.");
  if (holdsPlaceholder(inverse))
    return never("The present text has the mark of a hidden secret, which is never written.");
  const remade = files.some(({ operation }) => operation === "create")
    ? " A file that it makes again is not executable."
    : "";
  return {
    canUndo: true,
    undoNote: `An undo is another commit, and both stay in the history.${remade}`,
    invert: () => inverse,
  };
}
