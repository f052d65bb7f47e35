export type ServiceEventType = "service_changed" | "connector_changed";

declare module "../../../shared/audit.ts" {
  interface AuditEventTypes {
    services: ServiceEventType;
  }
}
