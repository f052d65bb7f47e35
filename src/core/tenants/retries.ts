import { callerOf } from "./credentials.ts";
import { acceptDelivery } from "./deliveries.ts";
import { permitCallAgain } from "./model-calls.ts";
import type { Operations } from "./operations.ts";
import { threadForRunAgain } from "./run-admission.ts";
import { createThread } from "./thread-index.ts";

/**
 * What is run when one of these operations is retried. They are on every run's path, so they are made safe to repeat by
 * their own means, and write no receipt as the others do.
 */
export const retries: Partial<Operations> = {
  callerOf,
  createThread,
  threadForRun: threadForRunAgain,
  permitCall: permitCallAgain,
  acceptDelivery,
};
