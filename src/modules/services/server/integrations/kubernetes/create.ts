import { isEqual, isPlainObject, omit } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { JsonObject } from "../../../../../shared/common.ts";
import type { Prediction, Write } from "../../predicting/prediction.ts";
import { Missing } from "../../predicting/prediction.ts";
import { childOf, valueIn } from "../../predicting/targets.ts";
import { withoutAllocated } from "./allocated.ts";
import { notACluster, type Subject, shown } from "./current.ts";
import { requirePassed, tryOut, withBody } from "./dry-run.ts";
import { identityOf, keyed, manifestOf } from "./state.ts";

/** What two values agree on. */
function common(a: unknown, b: unknown): unknown {
  if (!isPlainObject(a) || !isPlainObject(b)) return isEqual(a, b) ? a : undefined;
  const fields = Object.entries(a).map(([field, value]) => [field, common(value, b[field])]);
  const kept = fields.filter(([, value]) => value !== undefined);
  return kept.length === 0 && fields.length > 0 ? undefined : Object.fromEntries(kept);
}

/** What may be done with the resource, by the cluster's own list of its API. */
async function verbsOf(write: Write): Promise<string[]> {
  const { url } = write.request;
  const [, api = "", resource] =
    /^(.*?\/(?:api|apis\/[^/]+)\/v\d[^/]*)\/(?:.*\/)?([^/]+)\/?$/.exec(url.pathname) ?? [];
  const reading = await write.read(new URL(api, url));
  if (reading.state === "absent") throw new Missing(`The API ${api}`);
  const { kind, resources } = Object(valueIn(reading));
  if (kind !== "APIResourceList") throw notACluster();
  return resources.find(({ name }: JsonObject) => name === resource)?.verbs ?? [];
}

export async function predictCreation(write: Write, subject: Subject): Promise<Prediction> {
  const { url } = write.request;
  const canUndo = (await verbsOf(write)).includes("delete");
  const request = withBody(write.request, write.body);
  const stateOf = (read: JsonObject): unknown =>
    keyed(omit(manifestOf(shown(write, read)), ["apiVersion", "kind"]), read);
  async function dryRun() {
    const { object, warnings } = requirePassed(write, await tryOut(write, request));
    const known = withoutAllocated(object, [write.body]);
    return { state: stateOf(known.object), notes: [...warnings, ...known.notes] };
  }
  // Generated names and labels differ between two dry runs, and so are not promised.
  const [first, second] = [await dryRun(), await dryRun()];
  const generated = isEqual(first.state, second.state)
    ? []
    : ["Kubernetes generates some more values when this is sent."];
  return {
    ...subject,
    action: "create",
    before: undefined,
    after: common(first.state, second.state),
    unchecked: [...first.notes, ...generated],
    request,
    async observe(reply) {
      const sent = get(write.body, "metadata.name");
      const made = reply ? reply.content : sent && valueIn(await write.read(childOf(url, sent)));
      if (!isPlainObject(made)) return undefined;
      const { name, namespace } = Object(made.metadata);
      return {
        state: stateOf(made),
        whole: shown(write, made),
        inverseStates: { before: { ...Object(stateOf(made)), ...identityOf(made) } },
        url: name && childOf(url, name),
        name: name && [namespace, name].filter(Boolean).join("/"),
      };
    },
    canUndo,
    undoNote: canUndo ? undefined : "Kubernetes does not store it.",
    // Otherwise a Job's pods would be left running.
    invert: ({ url }) =>
      url && { method: "DELETE", path: url.pathname, body: { propagationPolicy: "Background" } },
  };
}
