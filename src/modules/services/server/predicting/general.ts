// Predicts a write from the RFCs and the API's description alone.

import { predictChange } from "./general-change.ts";
import { predictJsonPatch } from "./general-json-patch.ts";
import { predictPost } from "./general-post.ts";
import type { Prediction, Write } from "./prediction.ts";

/** Whether a write addresses a resource that can be read before and after it. */
export const hasTarget = (method: string): boolean => ["PUT", "PATCH", "DELETE"].includes(method);

export const predictGenerally = async (write: Write): Promise<Prediction> =>
  hasTarget(write.request.method)
    ? ((await predictJsonPatch(write)) ?? predictChange(write))
    : predictPost(write);
