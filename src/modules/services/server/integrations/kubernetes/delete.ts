import { omit } from "es-toolkit";
import pluralize from "pluralize";
import type { JsonObject } from "../../../../../shared/common.ts";
import { type Observed, type Prediction, Refusal, type Write } from "../../predicting/prediction.ts";
import { parentPath, readRecord, valueIn } from "../../predicting/targets.ts";
import { type Metadata, readObject, type Subject, shown, tryOnCurrent } from "./current.ts";
import { deleteOptions, isConflict, withBody } from "./dry-run.ts";
import { identityOf, keyed, manifestOf } from "./state.ts";

/** Why making the object again would not bring back what was lost, by resource. */
const LOST_FOR_GOOD: Record<string, string> = {
  namespaces: "Everything in the namespace is deleted with it.",
  customresourcedefinitions: "Every object of this kind is deleted with it.",
  persistentvolumeclaims: "The volume's data may be deleted with it.",
  persistentvolumes: "The volume's data may be deleted with it.",
  serviceaccounts: "Its tokens stop working for good.",
  nodes: "A node registers itself.",
  pods: "A pod that has stopped cannot be brought back.",
  jobs: "Making a job again would run it again.",
};

const ENDING = "it is only marked for deletion, and goes once it has shut down and its finalizers have run";

/** `uids` are of the objects to delete. Another of the same name does not count. */
function observedIn(objects: unknown[], uids: string[], state: unknown): Observed {
  const left = objects
    .map((object): Metadata => Object(Object(object).metadata))
    .filter(({ uid }) => uids.includes(uid));
  if (left.length === 0) return { state: undefined };
  return left.every(({ deletionTimestamp }) => deletionTimestamp)
    ? { state: undefined, pending: ENDING }
    : { state };
}

export async function predictDeletion(write: Write, subject: Subject, resource: string): Promise<Prediction> {
  const isEviction = write.request.method === "POST";
  const url = new URL(subject.resource ?? "", write.request.url);
  const { current, request, warnings } = isEviction
    ? { current: await readObject(write, url, subject), request: undefined, warnings: [] }
    : await tryOnCurrent(write, subject, (metadata) =>
        withBody(write.request, deleteOptions(write, metadata)),
      );
  const { uid, name, ownerReferences } = current.metadata;
  const before = keyed(omit(manifestOf(shown(write, current)), ["apiVersion", "kind"]), current);
  const lost =
    LOST_FOR_GOOD[resource] ?? (ownerReferences ? "Its owner makes it, and may make it again." : undefined);
  return {
    ...subject,
    names: [name],
    action: "delete",
    before,
    after: undefined,
    whole: shown(write, current),
    reads: identityOf(current),
    unchecked: warnings,
    request,
    isStale: isConflict,
    async observe() {
      const reading = await write.read(url);
      return reading.state === "unreadable" ? undefined : observedIn([valueIn(reading)], [uid], before);
    },
    canUndo: !lost,
    undoNote: lost ?? "An undo makes it again under a new uid. What it owns, such as pods, starts afresh.",
    invert: () => ({ method: "POST", path: parentPath(url).replace(/\/$/, ""), body: manifestOf(current) }),
  };
}

/** The server takes no precondition here, so the objects are listed again just before. */
export async function predictDeletionOfAll(write: Write, { kind }: Subject): Promise<Prediction> {
  const { url } = write.request;
  async function list(): Promise<JsonObject[]> {
    const { items } = (await readRecord(write, url)).value;
    if (!Array.isArray(items)) throw new Refusal(`${url.pathname} is not a list.`);
    return items;
  }
  const found = (await list()).map(({ metadata }): Metadata => Object(metadata));
  if (found.length === 0) throw new Refusal(`No ${kind} matches, so there is nothing to delete.`);
  const before = Object.fromEntries(found.map(({ name, uid }) => [name, uid]));
  return {
    action: "delete",
    kind: "batch",
    name: `of ${pluralize(kind, found.length, true)}: ${Object.keys(before).join(", ")}`,
    before,
    after: undefined,
    observe: async () => observedIn(await list(), Object.values(before), before),
    canUndo: false,
    undoNote:
      "Objects that are deleted together are not made again. A plan with a write for each can be undone.",
  };
}
