import { KB } from "../../../shared/limits.ts";

export const AUTOMATION_LIMITS = {
  schedules: 100,
  triggers: 50,
  triggerPayloadBytes: 256 * KB,
  webhooks: 10,
  webhookDeliveries: 1000,
} as const;
