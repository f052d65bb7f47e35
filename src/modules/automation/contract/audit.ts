export type AutomationEventType = "schedule_changed" | "trigger_changed" | "webhook_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    automation: AutomationEventType;
  }
}
