export type DataEventType = "table_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    data: DataEventType;
  }
}
