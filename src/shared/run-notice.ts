import { z } from "zod";
import type { Cut } from "./cut-answers.ts";

/** The event that a thread sends when one of its runs ends or needs approval. */
export interface RunNotice {
  id: string;
  type: WebhookEvent;
  timestamp: string;
  /** The address that the run's request named. */
  webhook?: string;
  data: {
    run_id: string;
    thread_id: string;
    agent_id: string;
    user_id: string;
    cron_id?: string;
    trigger_id?: string;
    status?: string;
    error?: { error: string; message: string };
    answer?: string;
    cut_by?: Cut;
    incomplete_because?: string;
    approval_id?: string;
    requests?: { tool: string; description: string }[];
  };
}

export const WebhookEvent = z.enum(["run.ended", "approval.requested"]);
export type WebhookEvent = z.infer<typeof WebhookEvent>;
