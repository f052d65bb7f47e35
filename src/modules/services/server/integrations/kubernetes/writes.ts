// Predicts a write by the API server's own dry run.

import { get } from "es-toolkit/compat";
import { nounOf } from "../../predicting/names.ts";
import { type Prediction, Refusal, type Write } from "../../predicting/prediction.ts";
import { describing, parentPath } from "../../predicting/targets.ts";
import { predictCreation } from "./create.ts";
import type { Subject } from "./current.ts";
import { predictDeletion, predictDeletionOfAll } from "./delete.ts";
import { targetOf } from "./target.ts";
import { predictUpdate } from "./update.ts";

function subjectOf(
  { request: { url }, body }: Write,
  resource: string,
  name?: string,
  subresource?: string,
): Subject {
  const given = name ?? get(body, "metadata.name");
  const namespace = /\/namespaces\/([^/]+)\/[^/]/.exec(resource === "namespaces" ? "" : url.pathname)?.[1];
  const prefix = get(body, "metadata.generateName");
  const path = (subresource ? parentPath(url) : url.pathname).replace(/\/$/, "");
  return {
    kind: nounOf(resource),
    name: [namespace, given ?? (prefix && `${prefix}…`)].filter(Boolean).join("/"),
    resource: name ? path : given && `${path}/${given}`,
  };
}

export async function predict(write: Write): Promise<Prediction | undefined> {
  const { method, url } = write.request;
  const { resource, name, subresource } = targetOf({ url, path: write.path });
  if (!resource) return undefined;
  if (url.searchParams.has("dryRun") || get(write.body, "dryRun") !== undefined)
    throw new Refusal("Leave out dryRun. Every write gets a dry run before it is reviewed.");
  const subject = subjectOf(write, resource, name, subresource);
  if (method === "POST" && !name) {
    const names = [get(write.body, "metadata.name") ?? []].flat();
    return describing({ ...subject, names }, predictCreation(write, { ...subject, names }));
  }
  if (method === "DELETE" && !name) return predictDeletionOfAll(write, subject);
  if (method === "DELETE" || (method === "POST" && subresource === "eviction"))
    return describing({ ...subject, action: "delete" }, predictDeletion(write, subject, resource));
  if (method === "POST" || !name || subresource === "finalize") return undefined;
  return describing(subject, predictUpdate(write, subject, resource, subresource));
}
