import { isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { differences, jsonPatch, merged } from "../../predicting/diff.ts";
import type { Prediction, Write } from "../../predicting/prediction.ts";
import { valueIn } from "../../predicting/targets.ts";
import { withoutAllocated } from "./allocated.ts";
import { type Subject, shown, tryOnCurrent } from "./current.ts";
import { conditionalUpdate, isConflict } from "./dry-run.ts";
import { keyed, manifestOf, onlyAt } from "./state.ts";

/** Changes that the server takes in one direction only, by resource. */
const ONE_WAY: Record<string, RegExp> = {
  configmaps: /^immutable$/,
  secrets: /^immutable$/,
  persistentvolumeclaims: /^spec\./,
  pods: /^spec\.(ephemeralContainers|tolerations|activeDeadlineSeconds|schedulingGates)/,
  nodes: /^spec\.(podCIDR|providerID)/,
};

export async function predictUpdate(
  write: Write,
  subject: Subject,
  resource: string,
  subresource: string | undefined,
): Promise<Prediction> {
  const { url } = write.request;
  const { current, request, warnings, ...tried } = await tryOnCurrent(write, subject, ({ resourceVersion }) =>
    conditionalUpdate(write, resourceVersion),
  );
  const { object, notes } = withoutAllocated(tried.object, [write.body, current]);
  // A Scale leaves out its replicas when there are none.
  const filled = (read: JsonObject): JsonObject =>
    read.kind === "Scale" ? (merged({ spec: { replicas: 0 } }, read) as JsonObject) : read;
  const manifest = (read: JsonObject): JsonObject => manifestOf(filled(read), subresource === "status");
  const stateOf = (read: JsonObject, other: JsonObject): unknown =>
    keyed(manifest(shown(write, read)), other);
  const [before, after] = [stateOf(current, object), stateOf(object, current)];
  const oneWay = differences(before, after).find(({ field }) => ONE_WAY[resource]?.test(field));
  let stored = object;
  return {
    ...subject,
    action: "update",
    before,
    after,
    whole: shown(write, current),
    reads: { uid: current.metadata.uid },
    unchecked: [...warnings, ...notes],
    request,
    isStale: isConflict,
    async observe(reply) {
      // The reply is the object as this write stored it, before any controller has acted on it.
      const read = reply ? reply.content : valueIn(await write.read(new URL(url.pathname, url)));
      if (!isPlainObject(read)) return undefined;
      stored = read;
      return { state: stateOf(read, current), whole: shown(write, read) };
    },
    canUndo: !oneWay,
    undoNote: oneWay && `Kubernetes does not let ${oneWay.field} be changed back.`,
    invert: () => ({
      method: "PATCH",
      path: url.pathname,
      body: jsonPatch(manifest(stored), manifest(current)),
    }),
    limitedTo: (fields) =>
      jsonPatch(manifest(current), onlyAt(fields, manifest(current), manifest(object)) as JsonObject),
  };
}
