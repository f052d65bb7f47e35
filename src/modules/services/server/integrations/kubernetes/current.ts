import type { JsonObject } from "../../../../../shared/common.ts";
import type { ServiceRequest } from "../../http.ts";
import { type Prediction, Refusal, type Write } from "../../predicting/prediction.ts";
import { readRecord } from "../../predicting/targets.ts";
import { isConflict, requirePassed, tryOut } from "./dry-run.ts";
import { isFromCluster, tidy } from "./objects.ts";
import { keyed, manifestOf } from "./state.ts";
import { targetOf } from "./target.ts";

const MAX_READS = 8;

export type Subject = Pick<Prediction, "kind" | "name" | "resource" | "names">;

export interface Metadata extends JsonObject {
  uid: string;
  name: string;
  resourceVersion: string;
}

/** An object as it may be stored and shown. */
export const shown = ({ request: { url }, path }: Write, object: JsonObject): JsonObject =>
  tidy(object, targetOf({ url, path }).resource === "secrets") as JsonObject;

/** Something else that has a cluster's paths might ignore `dryRun`, and make the write. */
export const notACluster = (): Refusal =>
  new Refusal(
    "The service does not answer as Kubernetes does, so no dry run was sent. An admin should check its preset.",
  );

export async function readObject(
  write: Write,
  url: URL,
  { kind, name }: Subject,
): Promise<JsonObject & { metadata: Metadata }> {
  const { value } = await readRecord(write, new URL(url.pathname, url), `The ${kind} ${name}`);
  const metadata: Metadata = Object(value.metadata);
  if (!isFromCluster(value) || !metadata.resourceVersion) throw notACluster();
  return { ...value, metadata };
}

/** Reads an object and dry-runs a write on that very version, which a controller may replace at any moment. */
export async function tryOnCurrent(
  write: Write,
  subject: Subject,
  requestFor: (metadata: Metadata) => ServiceRequest,
) {
  for (let reads = 1; ; reads++) {
    const current = await readObject(write, write.request.url, subject);
    const tried = await tryOut(write, requestFor(current.metadata));
    if (!isConflict(tried.reply) || reads === MAX_READS)
      return {
        current,
        request: tried.request,
        ...requirePassed(write, tried, keyed(manifestOf(shown(write, current)), current)),
      };
  }
}
